
// Fits the pictures to the stage, whose size depends only on the window's.

/** A small puzzle grows by at most this much to fill the stage. */
const MOST_FITTED = 1.75;
/** Zooming in stops at this scale, and goes by this factor. */
const MOST_ZOOMED = 4;
const ZOOM_STEP = 1.4;
/** Around each picture, in pixels. The style sheet leaves as much. */
const GAP = 8;

/** Two solutions keep their room while only one is known, so that the first picture stays where it is. */
function slots() {
  return state.look === "pair" && !isPlaying() && !isStepping() ? 2 : picturesOnShow().length;
}

/** The scale at which the pictures fit side by side. */
function fittingScale() {
  const [stage, box] = [byId("stage"), byId("pictures").querySelector("svg")?.viewBox.baseVal];
  if (!box) return 1;
  const across = (stage.offsetWidth - GAP * (slots() + 1)) / (box.width * slots());
  return Math.max(0.01, Math.min(MOST_FITTED, across, (stage.offsetHeight - 2 * GAP) / box.height));
}

function sizePictures() {
  const scale = fittingScale() * work.zoom;
  for (const svg of byId("pictures").querySelectorAll("svg")) {
    const [width, height] = [Math.floor(svg.viewBox.baseVal.width * scale), Math.floor(svg.viewBox.baseVal.height * scale)];
    svg.setAttribute("width", String(width));
    svg.setAttribute("height", String(height));
    // The room outlasts the pictures in it, or else the stage would scroll back each time that they are replaced.
    Object.assign(byId("pictures").style, { width: `${slots() * (width + GAP) + GAP}px`, height: `${height + 2 * GAP}px` });
  }
  byId("stage").classList.toggle("zoomed", work.zoom > 1);
}

/**
 * What is at this point of the window stays there. By default, that is the middle of the stage.
 * @param {number} factor
 * @param {{ clientX: number, clientY: number }} [pivot]
 */
function zoomBy(factor, pivot) {
  const [stage, svg] = [byId("stage"), byId("pictures").querySelector("svg")];
  if (!svg) return;
  const [room, before] = [stage.getBoundingClientRect(), svg.getBoundingClientRect()];
  const [x, y] = [pivot?.clientX ?? room.x + room.width / 2, pivot?.clientY ?? room.y + room.height / 2];
  work.zoom = Math.max(1, Math.min(work.zoom * factor, MOST_ZOOMED / fittingScale()));
  sizePictures();
  const after = svg.getBoundingClientRect();
  const growth = after.width / before.width;
  stage.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
}

/** A pinch on a touchpad comes as a wheel with Ctrl. @param {WheelEvent} event */
function zoomByWheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(ZOOM_STEP ** -Math.max(-1, Math.min(1, event.deltaY / 50)), event);
}
