
// The problems, with their labels and fixes, and the puzzle's text.

const MOST_NAMED = 4;

/**
 * Calls `enter` when the pointer or the keyboard comes to an element, and `leave` when it goes.
 * @param {HTMLElement} made
 * @param {() => void} enter
 * @param {() => void} leave
 */
function onVisit(made, enter, leave) {
  for (const name of ["pointerenter", "focus"]) made.addEventListener(name, enter);
  for (const name of ["pointerleave", "blur"]) made.addEventListener(name, leave);
  return made;
}

/**
 * @param {Offer} offer
 * @param {Target} target
 */
function offerButton(offer, target) {
  const made = button(offer.title, (event) => {
    // The second click of a double click lands on whichever fix has taken this one's place.
    if (event.detail < 2) inTurn(() => change(target, { action: "take-fix", id: offer.id }, true));
  });
  let departures = 0;
  const preview = async () => {
    const before = departures;
    const reply = await ask({ ask: "act", target, action: { action: "try-fix", id: offer.id } }).catch(() => null);
    const trial = /** @type {Trial | null} */ (reply);
    if (departures === before && made.isConnected && trial?.picture) {
      work.trial = { ...trial, offer };
      draw();
    }
  };
  const leave = () => {
    departures++;
    if (work.trial?.offer !== offer) return;
    work.trial = null;
    draw();
  };
  return onVisit(made, () => void preview(), leave);
}

/**
 * @param {HTMLElement} made
 * @param {Spot[]} spots
 */
function pointingAt(made, spots) {
  /** @param {Spot[]} pointed */
  const point = (pointed) => () => {
    work.pointed = pointed;
    drawStage();
  };
  return onVisit(made, point(spots), point([]));
}

/** @param {Label} label */
function labelItem({ text, spots }) {
  const names = [...new Set(spots.map(spotName))];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  const where = names.length > 0 ? [element("code", {}, names.slice(0, MOST_NAMED).join(", ") + more), " "] : [];
  return pointingAt(element("p", { class: "label" }, ...where, ...prose(text)), spots);
}

/**
 * @param {Problem} problem
 * @param {Target} target
 */
function problemItem(problem, target) {
  const reveal = () => {
    work.line = problem.line;
    act({ action: "reveal-text", span: problem.span });
    draw();
    document.querySelector("#source .chosen")?.scrollIntoView({ block: "nearest" });
  };
  const code = element("summary", {}, `${problem.severity}: ${problem.code}, line ${problem.line}`);
  return element(
    "li",
    { class: problem.severity },
    pointingAt(button(problem.message, reveal, { class: "link" }), problem.labels.flatMap((label) => label.spots)),
    element("details", {}, code, ...prose(problem.explanation)),
    ...problem.labels.map(labelItem),
    element("p", {}, ...prose(problem.help ?? "")),
    element("div", { class: "fixes" }, ...problem.fixes.map((offer) => offerButton(offer, target))),
  );
}

/** @param {View} view */
function drawProblems({ diagnostics, remedies, source, target }) {
  fill("problems", [diagnostics, target], () => diagnostics.map((problem) => problemItem(problem, target)));
  fill("remedies", [remedies, target], () => remedies.map((offer) => offerButton(offer, target)));
  byId("uniqueness").hidden = remedies.length === 0;
  byId("source").hidden = source === null;
  /** @type {(text: string, number: number) => HTMLElement} */
  const line = (text, number) =>
    element("span", { "data-line": String(number), class: number === work.line ? "chosen" : "" }, `${text}\n`);
  fill("source", [source, work.line], () => source?.lines.map((text, nth) => line(text, source.firstLine + nth)) ?? []);
}
