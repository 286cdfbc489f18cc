// The page shows only what is known, and no edit breaks a file for a reason that it could have mended.

import assert from "node:assert/strict";
import { test } from "node:test";

import { maze, open, SMALL } from "./harness";

void test("a route is not called solved while the best time is unknown", async (context) => {
  let seed = 7;
  const cell = () => ((seed = (seed * 48271) % 2147483647) % 5 === 0 ? "X" : ".");
  const rows = Array.from({ length: 50 }, () => Array.from({ length: 50 }, cell).join(""));
  const corner = rows.map((row, nth) => (nth === 0 ? "S.D" : nth < 4 ? "..." : row.slice(0, 3)) + row.slice(3));
  const [tab] = await open(context, maze("m", corner, "time longest"), "--timeout", "0.01");
  await tab.shows("#verdict", "unknown");
  await tab.press("Play");
  await tab.keys("ArrowRight", "ArrowRight");
  await tab.shows("#caption", /^This route takes 2 seconds\. The best time is not known/);
  assert.equal(await tab.count("#keep:disabled"), 1);
});

void test("a knights puzzle that becomes unique has its count, and the next change starts from it", async (context) => {
  const board = (given: string) => `knights k {\n  size 4x4\n  rule apart\n  place most\n${given}}\n`;
  const [tab, desk] = await open(context, board(""));
  await tab.shows("#count", "6 placements");
  await tab.press(/^Give/);
  await tab.shows("#count", "6 → 1 placement");
  desk.save(board("  knight (0, 0)\n"));
  await tab.shows("#count", "1 → 5 placements");
  await tab.shows("#tools button", "Floor\nHole\nKnight");
});

void test("with the server stopped, the menus still name the puzzle on show", async (context) => {
  const [tab, desk] = await open(context, SMALL + maze("shut", ["SXD"]));
  await tab.heading("a.maze | small | 12 routes");
  await desk.stop();
  await tab.shows("#trouble", /has stopped/);
  await tab.choose("puzzles", "shut");
  await tab.heading("a.maze | small | 12 routes");
});

void test("a refusal goes when its cause does", async (context) => {
  const [tab, desk] = await open(context, SMALL);
  await tab.press("Wall");
  desk.save(SMALL.replace("  grid", "  tiem 5\n  grid"));
  await tab.has("#stage.stale");
  await tab.click(1, 1);
  await tab.shows("#message", "Mend the text first.");
  desk.save(SMALL);
  await tab.shows("#verdict, #message", "yes\n");
});

void test("a fix that makes a puzzle unique mends its `expect`", async (context) => {
  const [tab, desk] = await open(context, maze("m", ["S...", "....", "....", "...D"], "expect 184 routes"));
  await tab.press(/^Add wall/);
  await desk.holds(/expect unique\n/);
  await tab.shows("#count", "184 → 1 route");
  assert.equal(await tab.count("#problems li"), 0);
});

void test("`portals` goes with the last portal, whatever takes that away", async (context) => {
  const [tab, desk] = await open(context, maze("m", ["S@.", ".@D"], "portals @"));
  await tab.press("Floor");
  await tab.drag([0.5, 1.5], [1.5, 1.5]);
  await desk.holds(maze("m", ["S..", "..D"]));
  await tab.press("Undo");
  await tab.press("Remove this column");
  await desk.holds(maze("m", ["S.", ".D"]));
});

void test("the advice moves only the knight that must move, and each outline has its label", async (context) => {
  const [tab] = await open(context, "board {\n  goal (6, 6)\n  knight (3, 3), (1, 2)\n}\n");
  await tab.shows("#problems li > p:not(.label)", "to open a way, move the knight at (1, 2)");
  await tab.shows("#problems .label", "(6, 6) the goal\n(1, 2) this knight attacks the start");
  assert.equal(await tab.count(".marks .problem"), 2);
  await tab.page.mouse.move(...(await tab.at(1.5, 2.5)));
  await tab.shows("#where", /this knight attacks the start/);
});

void test("the colours of a 4×4 are not said to be 8 and 7", async (context) => {
  const [tab] = await open(context, maze("m", ["S...", "....", "....", "...D"], "visit all"));
  await tab.shows("#verdict", "no");
  await tab.shows("#account, #problems", /colour/);
  assert.doesNotMatch(await tab.text("#account, #problems"), /against 7/);
});

void test("a Hidato is played from its given 1", async (context) => {
  const [tab] = await open(context, maze("m", [". . .", ". 1 .", ". . 3"], "numbers steps", "moves king", "visit all"));
  await tab.press("Play");
  await tab.click(0, 0);
  await tab.shows("#message", "The route's cell 1 is given, at (1, 1).");
  await tab.click(1, 1);
  await tab.click(1, 2);
  await tab.shows("#caption", /At \(1, 2\)/);
  assert.equal(await tab.count(".option"), 1);
});

void test("the dark squares are dark in either theme", async (context) => {
  const [tab] = await open(context, maze("m", ["SX", ".D"]));
  await tab.shows("#question", /dark squares/);
  const paint = () =>
    tab.page.$eval("#pictures svg", (svg) => {
      const filters = [svg, ...svg.querySelectorAll("g")].map((it) => getComputedStyle(it).filter).join();
      return [getComputedStyle(svg).backgroundColor, filters.includes("invert"), document.documentElement.dataset.theme];
    });
  const first = await paint();
  await tab.press("Light or dark");
  const both = new Set([first, await paint()].map(String));
  assert.deepEqual(both, new Set(["rgb(255, 255, 255),false,light", "rgb(255, 255, 255),false,dark"]));
});
