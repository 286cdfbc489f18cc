
// Play-testing. The page keeps only the moves; the preview replays them all under the puzzle's rules.

function isPlaying() {
  return state.tool === "play";
}

/**
 * @param {Move[]} moves
 * @param {boolean} keep
 * @returns {Action}
 */
function playing(moves, keep) {
  return { action: "play", moves, keep, is_cat: byId("side", HTMLSelectElement).value === "cat" };
}

/** @param {(moves: Move[]) => Move[]} change */
function replay(change = (moves) => moves) {
  inTurn(async (subject) => {
    if (!isPlaying()) return;
    const moves = change(state.moves);
    const playtest = /** @type {Playtest} */ (await ask({ ask: "act", subject, action: playing(moves, false) }));
    if (!isPlaying()) return;
    Object.assign(state, { playtest, moves: moves.slice(0, playtest.taken), cursor: playtest.at ?? state.cursor });
    complain(playtest.refusal ?? "");
    draw();
  });
}

/** @param {Move} move */
function makeMove(move) {
  replay((moves) => [...moves, move]);
}

function takeBack() {
  replay((moves) => moves.slice(0, -1));
}

/** A drag passes over places that it does not mean, so it makes only legal moves. @param {number} place */
function dragTo(place) {
  replay((moves) => {
    const { playtest } = state;
    if (playtest?.options.includes(place)) return [...moves, place];
    return playtest?.before === place ? moves.slice(0, -1) : moves;
  });
}
