
// Carries requests to the preview: over HTTP in a browser, or through the extension in a panel of VS Code.

const panel = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : undefined;
/** @type {Map<number, (reply: unknown) => void>} */
const awaited = new Map();
let requestsSent = 0;

window.addEventListener("message", (/** @type {MessageEvent<{ id: number, reply: unknown }>} */ event) => {
  if (panel === undefined) return;
  awaited.get(event.data.id)?.(event.data.reply);
  awaited.delete(event.data.id);
});

/**
 * @param {Ask} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
async function send(message, signal) {
  if (panel !== undefined) {
    const id = ++requestsSent;
    panel.postMessage({ id, message });
    return new Promise((resolve) => awaited.set(id, resolve));
  }
  const response = await fetch("ask", { method: "POST", body: JSON.stringify(message), signal }).catch(() => null);
  if (response === null) return { error: "maze has stopped; start the preview again" };
  return response.ok ? response.json() : { error: (await response.text()).trim() };
}

/**
 * @param {Ask} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
async function ask(message, signal) {
  const reply = /** @type {{ error?: string }} */ (await send(message, signal));
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply;
}

/** @param {unknown} error */
function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

let lastTurn = Promise.resolve();

/**
 * Actions take turns, so that each edit is made to the text that the one before left.
 * @param {(subject: number) => Promise<unknown>} work
 */
function inTurn(work) {
  const subject = state.view?.subject;
  if (subject === undefined) return;
  complain("");
  lastTurn = lastTurn.then(async () => {
    await work(subject).catch((/** @type {unknown} */ error) => {
      complain(reason(error));
    });
  });
}

/** @param {Action} action */
function act(action) {
  inTurn((subject) => ask({ ask: "act", subject, action }));
}

/** @param {Gesture} gesture */
function edit(gesture) {
  act({ action: "edit", gesture });
}

let following = new AbortController();

/** Each request is answered when there is something new to show. A later call takes over from an earlier one. */
async function follow() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  for (let after = 0; ; ) {
    const reply = await ask({ ask: "view", after, look: state.look }, signal).catch(reason);
    if (signal.aborted) return;
    byId("trouble").textContent = typeof reply === "string" ? sentence(reply) : "";
    if (typeof reply === "string") {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      after = 0;
    } else {
      const { serial, view } = /** @type {{ serial: number, view: View | null }} */ (reply);
      after = serial;
      receive(view);
    }
  }
}
