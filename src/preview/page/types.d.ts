// What passes between the page and the preview. `../messages.rs` and `../view.rs` have the other side.

type Look = "puzzle" | "solution" | "shared" | "pair";
type Point = [x: number, y: number];
type Position = [row: number, column: number];

interface Cells {
  rows: number;
  columns: number;
  side: number;
  cells: string[];
}

interface GraphNode {
  name: string;
  label: string;
  x: number;
  y: number;
  radius: number;
}

interface Picture {
  shapes: string;
  width: number;
  height: number;
  grid: Cells | null;
  nodes: GraphNode[];
}

interface Answer {
  verdict: string;
  account: string | null;
  gist: string;
}

interface Offer {
  id: string;
  title: string;
}

interface Problem {
  severity: string;
  code: string;
  explanation: string;
  message: string;
  help: string | null;
  line: number;
  places: number[];
  fixes: Offer[];
}

interface View {
  subject: number;
  /** It changes with the file's text. */
  revision: string;
  file: string;
  path: string;
  files: string[];
  puzzles: string[];
  place: number;
  question: string | null;
  grade: string | null;
  /** How many steps solve it, once that is known, if steps suit it. */
  steps: number | null;
  answer: Answer | null;
  isSound: boolean;
  isStudying: boolean;
  count: string | null;
  countBefore: string | null;
  hasSeveral: boolean;
  look: Look;
  pictures: Picture[];
  isStale: boolean;
  isTooLarge: boolean;
  tools: string[];
  nextNumber: number | null;
  diagnostics: Problem[];
  remedies: Offer[];
  source: { firstLine: number; lines: string[] } | null;
}

interface Trial {
  picture: Picture | null;
  changed: number[];
  answer: Answer | null;
}

interface Playtest {
  picture: Picture;
  taken: number;
  refusal: string | null;
  at: number | null;
  before: number | null;
  options: number[];
  takesDirections: boolean;
  status: string;
  canKeep: boolean;
}

interface Step {
  picture: Picture;
  number: number;
  words: string;
}

/** A place, or the letter of a direction. */
type Move = number | string;

type Gesture =
  | { gesture: "paint"; cells: Position[]; cell: string; value: string }
  | { gesture: "thin-walls"; sides: [Position, Position][] }
  | { gesture: "add-row" | "add-column" | "remove-row" | "remove-column"; at: number }
  | { gesture: "add-node"; name: string }
  | { gesture: "join"; from: string; to: string; is_one_way: boolean }
  | { gesture: "role"; role: string; node: string };

type Action =
  | { action: "edit"; gesture: Gesture }
  | { action: "undo" }
  | { action: "try-fix" | "take-fix"; id: string }
  | { action: "reveal-diagnostic"; number: number }
  | { action: "reveal-place"; place: number }
  | { action: "show-step"; number: number }
  | { action: "play"; moves: Move[]; is_cat: boolean; keep: boolean };

type Ask =
  | { ask: "view"; after: number; look: Look }
  | { ask: "choose-puzzle"; place: number }
  | { ask: "choose-file"; file: string }
  | { ask: "act"; subject: number; action: Action };

interface PageState {
  view: View | null;
  look: Look;
  tool: string;
  /** The place that the keys and the row and column buttons act on. */
  cursor: number;
  /** The cells of a drag, or with thin walls each side as its two cells. */
  stroke: number[][] | null;
  /** The first of two nodes to join. */
  joining: number | null;
  /** The places of the problem under the pointer. */
  pointed: number[];
  trial: (Trial & { offer: Offer }) | null;
  moves: Move[];
  playtest: Playtest | null;
  step: Step | null;
  /** The line of the source that is pointed at. */
  line: number | null;
}

/** Only a panel of VS Code has this. */
declare const acquireVsCodeApi: (() => { postMessage(message: unknown): void }) | undefined;
