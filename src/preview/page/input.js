
// Turns the pointer and the keys into edits and moves.

const DRAGGED = ["floor", "wall", "star", "ice", "arrow", "thin-wall"];
/** @type {Record<string, [down: number, right: number, letter: string]>} */
const ARROW_KEYS = { ArrowUp: [-1, 0, "U"], ArrowDown: [1, 0, "D"], ArrowLeft: [0, -1, "L"], ArrowRight: [0, 1, "R"] };
/** What a key puts in the selected cell, as it would in the text. @type {Record<string, string>} */
const TYPED_CELLS = {
  ...{ ".": "floor", delete: "floor", backspace: "floor", x: "wall", "#": "wall", s: "start", d: "door", k: "knight" },
  ...{ "*": "star", "~": "ice", "^": "arrow", v: "arrow", "<": "arrow", ">": "arrow" },
};
/** Digits that follow each other within this many milliseconds are one number. */
const NUMBER_PAUSE = 900;

/** The field beside the chosen tool. */
function toolValue() {
  const field = document.querySelector("#options > :not([hidden]) :is(input, select)");
  return field instanceof HTMLInputElement || field instanceof HTMLSelectElement ? field.value : "";
}

/**
 * @param {Cells} grid
 * @param {number[]} places
 * @param {string} cell
 * @param {string} value
 */
function paint(grid, places, cell, value) {
  edit({ gesture: "paint", cells: places.map((place) => positionOf(grid, place)), cell, value });
}

/**
 * @param {Cells} grid
 * @param {number[][]} sides
 */
function paintSides(grid, sides) {
  edit({ gesture: "thin-walls", sides: sides.map(([a = 0, b = 0]) => [positionOf(grid, a), positionOf(grid, b)]) });
}

/**
 * @param {Picture} picture
 * @param {number} place
 */
function useTool({ grid, nodes }, place) {
  const { tool, joining } = state;
  const name = nodes[place]?.name ?? "";
  if (tool === "select") {
    act({ action: "reveal-place", place });
  } else if (tool === "play") {
    makeMove(place);
  } else if (tool === "thin-wall") {
    complain("hold Shift and press an arrow key to choose the side");
  } else if (grid && tool === "number" && state.view?.nextNumber !== null && /^\d+$/.test(grid.cells[place] ?? "")) {
    paint(grid, [place], tool, grid.cells[place] ?? "");
  } else if (tool === "steps") {
    stepBy(1);
  } else if (grid) {
    paint(grid, [place], tool, toolValue());
    // The next click may come before the picture that would say which number is free.
    if (tool === "number" && state.view?.nextNumber !== null) byId("number", HTMLInputElement).stepUp();
  } else if (tool === "edge" || tool === "one-way") {
    state.joining = joining === null ? place : null;
    const from = nodes[joining ?? place]?.name ?? name;
    if (from !== name) edit({ gesture: "join", from, to: name, is_one_way: tool === "one-way" });
  } else if (tool !== "node") {
    edit({ gesture: "role", role: tool, node: name });
  }
}

/** @type {Point | undefined} */
let lastPoint;

/**
 * Takes in all that lies between the last point and this one, since a quick drag skips cells.
 * @param {Picture} picture
 * @param {Point} point
 */
function extendStroke(picture, point) {
  const [{ grid }, { stroke }, [x, y], [fromX, fromY]] = [picture, state, point, lastPoint ?? point];
  if (!grid || !stroke) return;
  const steps = Math.max(1, Math.ceil(Math.hypot(x - fromX, y - fromY) / 4));
  for (let step = 1; step <= steps; step++) {
    /** @type {Point} */
    const at = [fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps];
    const item = state.tool === "thin-wall" ? sideAt(grid, at, lastPoint !== undefined) : [placeAt(picture, at) ?? 0];
    if (item && !stroke.some((known) => known[0] === item[0] && known[1] === item[1])) stroke.push(item);
  }
  lastPoint = point;
}

/** @param {PointerEvent} event */
function press(event) {
  const under = pointOf(event);
  const place = under && placeAt(...under);
  if (!under || place === undefined || event.button !== 0) return;
  const isAgain = state.cursor === place && document.activeElement === byId("stage");
  state.cursor = place;
  byId("stage").setPointerCapture(event.pointerId);
  if (under[0].grid && DRAGGED.includes(state.tool)) {
    [state.stroke, lastPoint] = [[], undefined];
    extendStroke(...under);
  } else if (state.tool === "play" ? place !== state.playtest?.at || !under[0].grid : state.tool !== "select" || isAgain) {
    useTool(under[0], place);
  }
  drawStage();
}

/**
 * The places that a drag has come to. A quick one skips cells, which are plain to see if it keeps to a row or a column.
 * @param {Cells | null} grid
 * @param {number} from
 * @param {number} to
 */
function passedOver(grid, from, to) {
  if (grid === null || state.playtest?.takesDirections !== true) return [to];
  const [[fromRow, fromColumn], [row, column]] = [positionOf(grid, from), positionOf(grid, to)];
  const length = fromRow === row || fromColumn === column ? Math.abs(row - fromRow + column - fromColumn) : 1;
  return Array.from({ length }, (_, nth) => from + ((nth + 1) * (to - from)) / length);
}

/** @type {number | undefined} */
let lastPlace;

/** @param {PointerEvent} event */
function drag(event) {
  const under = pointOf(event);
  const [place, before] = [under && placeAt(...under), lastPlace];
  lastPlace = place;
  if (!under || place === undefined) return;
  if (state.stroke) {
    extendStroke(...under);
    drawStage();
  } else if (state.tool === "play" && event.buttons === 1 && place !== before) {
    passedOver(under[0].grid, before ?? place, place).forEach(dragTo);
  }
  byId("where").textContent = describePlace(under[0], place);
}

/** A whole drag is one edit, which one undo takes back. @param {PointerEvent} event */
function release(event) {
  const [{ stroke, joining }, grid, under] = [state, picturesOnShow()[0]?.grid, pointOf(event)];
  const place = under && placeAt(...under);
  state.stroke = null;
  if (grid && stroke?.length && event.type === "pointerup") {
    if (state.tool === "thin-wall") paintSides(grid, stroke);
    else paint(grid, stroke.flat(), state.tool, toolValue());
  } else if (under && place !== undefined && joining !== null && joining !== place) {
    useTool(under[0], place);
  }
  drawStage();
}

/**
 * The cell or the nearest node that way, or `undefined` at the edge.
 * @param {Picture} picture
 * @param {number} down
 * @param {number} right
 */
function placeToward({ grid, nodes }, down, right) {
  if (grid) {
    const [row, column] = positionOf(grid, state.cursor);
    const isInside = row + down >= 0 && row + down < grid.rows && column + right >= 0 && column + right < grid.columns;
    return isInside ? state.cursor + down * grid.columns + right : undefined;
  }
  const here = nodes[state.cursor] ?? { x: 0, y: 0 };
  const costs = nodes.map(({ x, y }) => {
    const [ahead, aside] = [(x - here.x) * right + (y - here.y) * down, (x - here.x) * down + (y - here.y) * right];
    return ahead > 0 ? ahead + 2 * Math.abs(aside) : Infinity;
  });
  return costs.some(Number.isFinite) ? costs.indexOf(Math.min(...costs)) : undefined;
}

let typedNumber = { digits: "", place: -1, at: 0 };

/**
 * Returns whether the key meant anything.
 * @param {Cells} grid
 * @param {KeyboardEvent} event
 */
function typeCell(grid, { key, timeStamp }) {
  const cell = TYPED_CELLS[key.toLowerCase()];
  if (/^\d$/.test(key)) {
    const goesOn = typedNumber.place === state.cursor && timeStamp - typedNumber.at < NUMBER_PAUSE;
    typedNumber = { digits: (goesOn ? typedNumber.digits : "") + key, place: state.cursor, at: timeStamp };
    // Painting a number over itself would remove it.
    if (goesOn || grid.cells[state.cursor] !== key) paint(grid, [state.cursor], "number", typedNumber.digits);
  } else if (cell !== undefined) {
    paint(grid, [state.cursor], cell, key.toLowerCase());
  }
  return cell !== undefined || /^\d$/.test(key);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const [[picture], arrow] = [picturesOnShow(), ARROW_KEYS[event.key]];
  if (!picture || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = arrow && placeToward(picture, arrow[0], arrow[1]);
  if (isStepping()) {
    if (!arrow) return;
    stepBy(arrow[0] + arrow[1]);
  } else if (arrow && state.playtest?.takesDirections) {
    makeMove(arrow[2]);
  } else if (arrow && event.shiftKey && picture.grid && !isPlaying()) {
    if (next !== undefined) paintSides(picture.grid, [[state.cursor, next]]);
  } else if (arrow) {
    state.cursor = next ?? state.cursor;
  } else if (event.key === "Enter" || event.key === " ") {
    useTool(picture, state.cursor);
  } else if (event.key === "Escape") {
    [state.stroke, state.joining] = [null, null];
  } else if (isPlaying() && event.key === "Backspace") {
    takeBack();
  } else if (isPlaying() || !picture.grid || !typeCell(picture.grid, event)) {
    return;
  }
  event.preventDefault();
  drawStage();
}

/** @param {string} gesture Its name, and `after` if it adds a line after the selected one. */
function reshape(gesture) {
  const grid = state.view?.pictures[0]?.grid;
  if (!grid) return;
  const [name, side] = gesture.split(" ");
  const line = positionOf(grid, state.cursor)[name?.endsWith("row") ? 0 : 1];
  edit({ gesture: /** @type {"add-row"} */ (name), at: line + Number(side === "after") });
}
