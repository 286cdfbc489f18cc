
// Plays the steps by which a person can solve the puzzle. The preview draws each one.

/** Milliseconds between steps that play by themselves. */
const PACE = 1500;

/** @type {number | undefined} */
let stepTimer;

function isStepping() {
  return work.tool === "steps";
}

/** @param {(number: number) => number} alter */
function showStep(alter) {
  enqueue(async () => {
    if (!isStepping() || state.view?.steps == null) return;
    const [number, { target }] = [Math.max(0, alter(work.step?.number ?? 0)), state.view];
    const step = /** @type {Step} */ (await ask({ ask: "act", target, action: { action: "show-step", number } }));
    if (work.tool !== "steps" || !isOnShow(target)) return;
    work.step = step;
    if (step.number < number) playSteps(false);
  });
}

/** @param {boolean} isOn */
function playSteps(isOn) {
  window.clearInterval(stepTimer);
  const advance = () => {
    if (isStepping()) showStep((number) => number + 1);
    else playSteps(false);
  };
  stepTimer = isOn ? window.setInterval(advance, PACE) : undefined;
  byId("play-steps").textContent = isOn ? "Pause" : "Play all";
  if (isOn) showStep((number) => (number === state.view?.steps ? 0 : number + 1));
}

/** @param {number} count */
function stepBy(count) {
  playSteps(false);
  showStep((number) => number + count);
}
