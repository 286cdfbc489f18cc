
// Everything around the picture: the answer, the tools, the problems and their fixes.

/** @type {Record<string, [label: string, hint: string]>} */
const TOOLS = {
  select: ["Select", "Click a place to select it, and again to go to its text."],
  play: ["Play", ""],
  steps: ["Steps", "The arrow keys go through them too."],
  floor: ["Floor", "Click or drag to clear cells."],
  wall: ["Wall", "Click or drag to place walls. Start on a wall to remove them."],
  "thin-wall": ["Thin wall", "Click or drag along the sides of cells. Shift and an arrow key does the same."],
  start: ["Start", "Click to move the start."],
  door: ["Door", "Click to place a door, or to remove one."],
  knight: ["Knight", "Click to place a knight, or to remove one."],
  star: ["Star", "Click or drag to place stars, which a route must visit."],
  arrow: ["Arrow", "Choose a direction, and click to place an arrow."],
  ice: ["Ice", "Click or drag to place ice."],
  number: ["Number", "Click to place the number, or type one on a selected cell."],
  key: ["Key", "Choose a letter, and click to place its key."],
  lock: ["Lock", "Choose a letter, and click to place its lock."],
  portal: ["Portal", "Click two cells to make them twins."],
  node: ["Node", "Type a name and press Enter to add a node."],
  edge: ["Edge", "Click two nodes to join them, or to take their edge out."],
  "one-way": ["One way", "Click where the edge starts, then where it leads."],
  hole: ["Hole", "Click a node to make it a hole, or an ordinary node again."],
  mouse: ["Mouse", "Click the node where the mouse starts."],
  cat: ["Cat", "Click the node where the cat starts."],
};

/** @type {Record<Look, [label: string, hint: string]>} */
const LOOKS = {
  puzzle: ["Puzzle", ""],
  solution: ["Solution", ""],
  shared: ["Shared", "Bold is in every solution. Faint is still open."],
  pair: ["Two solutions", "Orange is where the two differ."],
};

/**
 * @param {string} label
 * @param {() => void} press
 * @param {Record<string, string>} attributes
 */
function button(label, press, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, ...prose(label));
  made.addEventListener("click", press);
  return made;
}

/** @param {View} view */
function toolsOf(view) {
  const isPlayable = view.isSound && (view.tools.includes("start") || view.tools.includes("mouse"));
  const hasSteps = view.steps !== null || (isStepping() && view.isStudying);
  return ["select", ...(isPlayable || isPlaying() ? ["play"] : []), ...view.tools, ...(hasSteps ? ["steps"] : [])];
}

/** @param {string} tool */
function chooseTool(tool) {
  Object.assign(state, { tool, joining: null, moves: [], playtest: null, step: null });
  complain("");
  if (tool === "play") replay();
  if (tool === "steps") stepBy(1);
  draw();
  if (tool === "node") byId("node-name").focus();
  // The arrow keys must work at once, and only the picture listens to them.
  if (tool === "play" || tool === "steps") byId("stage").focus({ preventScroll: true });
}

/** @param {Look} look */
function chooseLook(look) {
  state.look = look;
  if (isPlaying() || isStepping()) chooseTool("select");
  void follow();
}

/**
 * @param {string} id
 * @param {string[]} labels
 * @param {number} chosen
 */
function drawChoice(id, labels, chosen) {
  fill(id, labels, () => labels.map((label) => element("option", {}, label)));
  const choice = byId(id, HTMLSelectElement);
  choice.selectedIndex = chosen;
  choice.hidden = labels.length < (id === "files" ? 2 : 1);
}

/** @param {View} view */
function drawHeading(view) {
  const { answer, count, countBefore } = view;
  document.title = `${view.puzzles[view.place] ?? view.path} · maze`;
  drawChoice("files", view.files, view.files.indexOf(view.file));
  drawChoice("puzzles", view.puzzles, view.place);
  byId("path").textContent = view.files.length > 1 ? "" : view.path;
  const waiting = view.isSound ? "solving…" : view.puzzles.length > 0 ? "not solved" : "no puzzle yet";
  byId("verdict").textContent = answer?.verdict ?? waiting;
  byId("verdict").className = answer?.verdict ?? "";
  byId("account").textContent = answer?.account === count ? "" : (answer?.account ?? "");
  const unknown = view.hasSeveral ? `several solutions${view.isStudying ? ", counting…" : ""}` : "";
  byId("count").textContent = count === null ? unknown : countBefore === null ? count : `${countBefore} → ${count}`;
  byId("count").classList.toggle("unique", count?.startsWith("1 ") === true);
  byId("grade").textContent = sentence(view.grade ?? "");
  byId("question").textContent = view.question ?? "";
}

/** @param {View} view */
function drawTools(view) {
  // They stay as they were while the text cannot be drawn, so that the page does not jump at each keystroke.
  if (!view.isStale) {
    const tools = toolsOf(view);
    fill("tools", tools, () =>
      tools.map((tool) => button(TOOLS[tool]?.[0] ?? tool, chooseTool.bind(null, tool), { "data-tool": tool })),
    );
  }
  for (const it of document.querySelectorAll("[data-tool]:not(#stage), [data-look]")) {
    const isChosen = it.getAttribute("data-tool") === state.tool || it.getAttribute("data-look") === state.look;
    it.setAttribute("aria-pressed", String(isChosen));
  }
  for (const it of document.querySelectorAll("[data-for]")) {
    it.toggleAttribute("hidden", !it.getAttribute("data-for")?.split(" ").includes(state.tool));
  }
  byId("reshaping").hidden = isPlaying() || isStepping() || !view.pictures[0]?.grid;
  byId("side").hidden = !view.tools.includes("mouse");
  byId("keep").hidden = view.tools.includes("mouse");
  byId("keep", HTMLButtonElement).disabled = state.playtest?.canKeep !== true;
}

/** @param {View} view */
function caption(view) {
  const { trial, playtest, look } = state;
  if (trial) return `If you take this fix: ${trial.answer?.gist ?? "not solved at once"}.`;
  if (view.isStale) return "Stale: this is the last picture that the text gave.";
  if (view.isTooLarge) return "This puzzle is too large to draw here.";
  if (playtest) return playtest.status;
  if (state.step) return state.step.words;
  if ((look === "shared" || look === "pair") && view.count !== null && !view.hasSeveral && !view.isStudying) {
    return "There are no two solutions to compare.";
  }
  return look === "shared" && view.look !== look && view.isStudying ? "Comparing the solutions…" : LOOKS[view.look][1];
}

/** @param {Offer} offer */
function offerButton(offer) {
  const made = button(offer.title, () => {
    act({ action: "take-fix", id: offer.id });
  });
  let departures = 0;
  const preview = async () => {
    const [subject, before] = [state.view?.subject ?? 0, departures];
    const reply = await ask({ ask: "act", subject, action: { action: "try-fix", id: offer.id } }).catch(() => null);
    const trial = /** @type {Trial | null} */ (reply);
    if (departures === before && made.isConnected && trial?.picture) {
      state.trial = { ...trial, offer };
      draw();
    }
  };
  const leave = () => {
    departures++;
    if (state.trial?.offer !== offer) return;
    state.trial = null;
    draw();
  };
  for (const name of ["pointerenter", "focus"]) made.addEventListener(name, () => void preview());
  for (const name of ["pointerleave", "blur"]) made.addEventListener(name, leave);
  return made;
}

/**
 * @param {Problem} problem
 * @param {number} number
 */
function problemItem(problem, number) {
  const reveal = () => {
    state.line = problem.line;
    act({ action: "reveal-diagnostic", number });
    draw();
    document.querySelector("#source .chosen")?.scrollIntoView({ block: "nearest" });
  };
  const message = button(problem.message, reveal, { class: "link" });
  /** @param {number[]} places */
  const pointing = (places) => () => {
    state.pointed = places;
    drawStage();
  };
  for (const name of ["pointerenter", "focus"]) message.addEventListener(name, pointing(problem.places));
  for (const name of ["pointerleave", "blur"]) message.addEventListener(name, pointing([]));
  const code = element("summary", {}, `${problem.severity}: ${problem.code}, line ${problem.line}`);
  return element(
    "li",
    { class: problem.severity },
    message,
    element("details", {}, code, ...prose(problem.explanation)),
    element("p", {}, ...(problem.help === null ? [] : prose(problem.help))),
    element("div", { class: "fixes" }, ...problem.fixes.map(offerButton)),
  );
}

/** @param {View} view */
function drawProblems({ diagnostics, remedies, source }) {
  fill("problems", diagnostics, () => diagnostics.map(problemItem));
  fill("remedies", remedies, () => remedies.map(offerButton));
  byId("uniqueness").hidden = remedies.length === 0;
  byId("source").hidden = source === null;
  /** @type {(text: string, number: number) => HTMLElement} */
  const line = (text, number) =>
    element("span", { "data-line": String(number), class: number === state.line ? "chosen" : "" }, `${text}\n`);
  fill("source", [source, state.line], () => source?.lines.map((text, nth) => line(text, source.firstLine + nth)) ?? []);
}

function draw() {
  const { view } = state;
  byId("empty").hidden = view !== null;
  byId("page").hidden = view === null;
  if (view === null) return;
  drawHeading(view);
  drawTools(view);
  drawStage();
  drawProblems(view);
  byId("caption").replaceChildren(...prose(caption(view)));
  const hasNoCursor = state.tool === "select" && view.source !== null;
  byId("hint").textContent = hasNoCursor ? "Click a place to select it." : (TOOLS[state.tool]?.[1] ?? "");
}
