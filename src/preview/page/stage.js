
// Draws the pictures, with their coordinates and with marks over their places, and finds what is under the pointer.

const RULER = 26;
const BORDER = 8;
/** Small puzzles grow up to this much to fill the page. */
const MOST_ZOOM = 1.5;

/** @returns {Picture[]} */
function picturesOnShow() {
  const one = state.trial?.picture ?? state.playtest?.picture ?? state.step?.picture;
  return one ? [one] : (state.view?.pictures ?? []);
}

/** @param {Picture} picture */
function placeCount(picture) {
  return picture.grid?.cells.length ?? picture.nodes.length;
}

/**
 * @param {Cells} grid
 * @param {number} place
 * @returns {Position}
 */
function positionOf(grid, place) {
  return [Math.floor(place / grid.columns), place % grid.columns];
}

/**
 * @param {Picture} picture
 * @param {number} place
 */
function describePlace({ grid, nodes }, place) {
  if (grid === null) return nodes[place]?.label ?? "";
  const text = grid.cells[place] ?? ".";
  return `(${positionOf(grid, place).join(", ")})${text === "." ? "" : ` ${text}`}`;
}

/**
 * @param {Picture} picture
 * @param {number} place
 * @param {string} name
 */
function outline({ grid, nodes }, place, name) {
  const node = nodes[place];
  if (node !== undefined) return [shape("ellipse", { class: name, cx: node.x, cy: node.y, rx: node.radius + 6, ry: 23 })];
  if (grid === null || place >= grid.cells.length) return [];
  const [row, column] = positionOf(grid, place);
  const size = grid.side - 4;
  return [shape("rect", { class: name, x: column * grid.side + 2, y: row * grid.side + 2, width: size, height: size, rx: 4 })];
}

/**
 * The side between two cells, of which the first is above or to the left.
 * @param {Cells} grid
 * @param {number[]} cells
 */
function sideLine(grid, [first = 0, second = 0]) {
  const [row, column] = positionOf(grid, second);
  const way = second - first === grid.columns ? "h" : "v";
  return shape("path", { class: "ghost-side", d: `M${column * grid.side} ${row * grid.side}${way}${grid.side}` });
}

/** @param {Cells} grid */
function rulers({ rows, columns, side }) {
  const every = Math.max(rows, columns) > 60 ? 5 : 1;
  /** @param {number} count */
  const numbers = (count) => Array.from({ length: Math.ceil(count / every) }, (_, nth) => nth * every);
  return shape(
    "g",
    { class: "ruler", "font-size": Math.min(22, 9 + Math.max(rows, columns) / 2) },
    ...numbers(columns).map((it) => shape("text", { x: (it + 0.5) * side, y: -RULER / 2 }, String(it))),
    ...numbers(rows).map((it) => shape("text", { x: -RULER / 2 - 2, y: (it + 0.5) * side }, String(it))),
  );
}

/** @param {Picture} picture */
function frame(picture) {
  const before = picture.grid === null ? BORDER : RULER + 4;
  const [width, height] = [picture.width + before + BORDER, picture.height + before + BORDER];
  const drawing = shape("g", { class: "drawing" });
  // The preview has escaped every name in this markup.
  drawing.innerHTML = picture.shapes;
  const size = { width: width * MOST_ZOOM, height: height * MOST_ZOOM, viewBox: `${-before} ${-before} ${width} ${height}` };
  return shape("svg", size, ...(picture.grid ? [rulers(picture.grid)] : []), drawing, shape("g", { class: "marks" }));
}

/** @param {Picture} picture */
function marks(picture) {
  const { view, trial, playtest, stroke } = state;
  /** @type {(places: (number | null)[], name: string) => SVGElement[]} */
  const around = (places, name) => places.flatMap((place) => (place === null ? [] : outline(picture, place, name)));
  if (trial) return around(trial.changed, "changed");
  if (state.step) return [];
  const cursor = around([state.cursor], "cursor");
  if (playtest) {
    const isSteered = playtest.takesDirections;
    return [...around(playtest.options, "option"), ...around([playtest.at], "walker"), ...(isSteered ? [] : cursor)];
  }
  const { grid } = picture;
  return [
    ...(view?.diagnostics ?? []).flatMap((problem) => around([...new Set(problem.places)], `problem ${problem.severity}`)),
    ...around(state.pointed, "pointed"),
    ...(stroke ?? []).flatMap((it) => (grid && it.length === 2 ? [sideLine(grid, it)] : around(it, "ghost"))),
    ...around([state.joining], "walker"),
    ...cursor,
  ];
}

function drawStage() {
  const pictures = picturesOnShow();
  const [first] = pictures;
  state.cursor = first ? Math.max(0, Math.min(state.cursor, placeCount(first) - 1)) : 0;
  // A fix on trial must not move its own button from under the pointer.
  for (const it of [byId("stage"), byId("below")]) {
    it.style.height = state.trial ? `${it.getBoundingClientRect().height}px` : "";
    it.classList.toggle("held", state.trial !== null);
  }
  fill("pictures", pictures, () => pictures.map(frame));
  document.querySelectorAll("#pictures .marks").forEach((layer, nth) => {
    const picture = pictures[nth];
    if (picture) layer.replaceChildren(...marks(picture));
  });
  byId("stage").classList.toggle("stale", state.view?.isStale === true && state.trial === null);
  byId("stage").dataset.tool = state.tool;
  byId("where").textContent = first ? describePlace(first, state.cursor) : "";
}

/**
 * The picture under the pointer, and the point in it.
 * @param {PointerEvent} event
 * @returns {[Picture, Point] | undefined}
 */
function pointOf({ clientX, clientY }) {
  const pictures = picturesOnShow();
  for (const [nth, svg] of [...byId("pictures").querySelectorAll("svg")].entries()) {
    const [picture, { x, y }] = [pictures[nth], new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse())];
    if (picture && x >= 0 && y >= 0 && x < picture.width && y < picture.height) return [picture, [x, y]];
  }
  return undefined;
}

/**
 * @param {Picture} picture
 * @param {Point} point
 */
function placeAt({ grid, nodes }, [x, y]) {
  if (grid) return Math.floor(y / grid.side) * grid.columns + Math.floor(x / grid.side);
  const place = nodes.findIndex((node) => Math.hypot((x - node.x) / (node.radius + 6), (y - node.y) / 23) <= 1);
  return place < 0 ? undefined : place;
}

/**
 * The two cells of the nearest side that is not on the frame. A drag passes over corners, so it takes only a side
 * that it is clearly on.
 * @param {Cells} grid
 * @param {Point} point
 * @param {boolean} isDragging
 */
function sideAt({ rows, columns, side }, [x, y], isDragging) {
  const [across, down] = [x / side, y / side];
  const [toUpright, toLevel] = [Math.abs(across - Math.round(across)), Math.abs(down - Math.round(down))];
  if (isDragging && (Math.min(toUpright, toLevel) > 0.25 || Math.max(toUpright, toLevel) < 0.3)) return undefined;
  const isUpright = toUpright < toLevel;
  const [row, column] = isUpright ? [Math.floor(down), Math.round(across)] : [Math.round(down), Math.floor(across)];
  const isInside = isUpright ? column > 0 && column < columns : row > 0 && row < rows;
  const second = row * columns + column;
  return isInside ? [second - (isUpright ? 1 : columns), second] : undefined;
}
