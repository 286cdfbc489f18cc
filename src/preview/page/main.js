
// Takes in each new view, and connects the page's controls.

/** @param {View | null} view */
function receive(view) {
  const old = state.view;
  state.view = view;
  if (view?.subject !== old?.subject) {
    Object.assign(state, { tool: "select", cursor: 0, stroke: null, joining: null, line: null, moves: [], playtest: null });
    complain("");
  }
  const offers = [...(view?.remedies ?? []), ...(view?.diagnostics ?? []).flatMap((problem) => problem.fixes)];
  if (!offers.some((offer) => offer.id === state.trial?.offer.id)) state.trial = null;
  if (JSON.stringify(view?.diagnostics) !== JSON.stringify(old?.diagnostics)) state.pointed = [];
  if (view && !view.isStale && !toolsOf(view).includes(state.tool)) state.tool = "select";
  if (view?.nextNumber && view.nextNumber !== old?.nextNumber) {
    byId("number", HTMLInputElement).value = String(view.nextNumber);
  }
  if (isPlaying() && view?.revision !== old?.revision) {
    if (view?.isSound) replay();
    else state.playtest = null;
  }
  if (!isStepping() || view?.steps === null) state.step = null;
  else if (view?.revision !== old?.revision || old?.steps === null) stepBy(0);
  draw();
}

const prefersDark = window.matchMedia("(prefers-color-scheme: dark)");
let isThemeFlipped = false;

/** It follows VS Code's theme or the system's, until the button flips it. */
function applyTheme() {
  const { classList } = document.body;
  const isDarkEditor = !classList.contains("vscode-light") && !classList.contains("vscode-high-contrast-light");
  const isDark = panel === undefined ? prefersDark.matches : isDarkEditor;
  document.documentElement.dataset.theme = isDark === isThemeFlipped ? "light" : "dark";
}

/**
 * @param {string} id
 * @param {string} name
 * @param {(event: Event) => void} listener
 */
function on(id, name, listener) {
  byId(id).addEventListener(name, listener);
}

function connect() {
  const stage = byId("stage");
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("pointermove", drag);
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  stage.addEventListener("keydown", pressKey);
  for (const [look, [label]] of Object.entries(LOOKS)) {
    byId("looks").append(button(label, chooseLook.bind(null, /** @type {Look} */ (look)), { "data-look": look }));
  }
  for (const it of document.querySelectorAll("[data-reshape]")) {
    it.addEventListener("click", reshape.bind(null, it.getAttribute("data-reshape") ?? ""));
  }
  on("puzzles", "change", () => {
    inTurn(() => ask({ ask: "choose-puzzle", place: byId("puzzles", HTMLSelectElement).selectedIndex }));
  });
  on("files", "change", () => {
    const file = state.view?.files[byId("files", HTMLSelectElement).selectedIndex] ?? "";
    inTurn(() => ask({ ask: "choose-file", file }));
  });
  const addNode = () => {
    const field = byId("node-name", HTMLInputElement);
    edit({ gesture: "add-node", name: field.value });
    field.value = "";
  };
  on("add-node", "click", addNode);
  byId("node-name").addEventListener("keydown", (event) => {
    if (event.key === "Enter") addNode();
  });
  on("side", "change", () => {
    chooseTool("play");
    // Arrow keys also change this list, so it keeps them.
    byId("side").focus();
  });
  on("restart", "click", chooseTool.bind(null, "play"));
  on("step-back", "click", stepBy.bind(null, -1));
  on("step-on", "click", stepBy.bind(null, 1));
  on("play-steps", "click", () => {
    playSteps(stepTimer === undefined);
  });
  on("take-back", "click", takeBack);
  on("keep", "click", () => {
    act(playing(state.moves, true));
  });
  on("undo", "click", act.bind(null, { action: "undo" }));
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!isUndo || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    act({ action: "undo" });
  });
  on("theme", "click", () => {
    isThemeFlipped = !isThemeFlipped;
    applyTheme();
  });
  prefersDark.addEventListener("change", applyTheme);
  new MutationObserver(applyTheme).observe(document.body, { attributeFilter: ["class"] });
}

connect();
applyTheme();
void follow();
