// Looking, editing and playing, where nothing gets in the way.

import assert from "node:assert/strict";
import { test } from "node:test";

import { maze, open, SMALL } from "./harness";

void test("a save changes the picture, and a half-typed line leaves it stale", async (context) => {
  const [tab, desk] = await open(context, SMALL);
  await tab.shows("#count", "12 routes");
  desk.save(SMALL.replace("...\n", ".X.\n"));
  await tab.shows("#count", "12 → 2 routes");
  await tab.press("Puzzle");
  await tab.idle();
  const drawn = () => tab.page.$eval(".drawing", (it) => it.innerHTML);
  const walled = await drawn();
  desk.save(SMALL.replace("...\n", ".XX.\n"));
  await tab.has("#stage.stale .problem");
  assert.equal(await drawn(), walled);
  await tab.page.click("#problems .link");
  await tab.shows("#source .chosen", /\.XX\./);
  const loaded = await tab.page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  assert.deepEqual(new Set(loaded), new Set([`${desk.address}ask`]));
});

void test("a click, a drag and a key each edit the file, and can be undone", async (context) => {
  const [tab, desk] = await open(context, SMALL);
  await tab.press("Wall");
  await tab.click(1, 1);
  const walled = SMALL.replace("...\n", ".X.\n");
  await desk.holds(walled);
  await tab.drag([0.5, 1.5], [0.5, 2.5]);
  await desk.holds(walled.replace("S..", "SXX"));
  await tab.press("Undo");
  await desk.holds(walled);
  await tab.idle();
  await tab.keys("ArrowDown", "ArrowDown", "*");
  await desk.holds(walled.replace("..D", ".*D"));
  await tab.press("Add a row below");
  await desk.holds(walled.replace("..D", ".*D\n    ..."));
  await tab.idle();
  await tab.press("Thin wall");
  await tab.drag([0.5, 1]);
  await desk.holds(/\| S \| \. {3}\. \| \/\/ top/);
});

void test("what solutions share is drawn, and a fix is drawn before it is taken", async (context) => {
  const [tab, desk] = await open(context, maze("m", ["S..X", "X..D"]));
  await tab.shows("#count", "2 routes");
  await tab.press("Shared");
  await tab.has('.shared[d="M20 20L60 20M100 60L140 60"]');
  await tab.press("Two solutions");
  await tab.has("svg + svg .differs");
  await tab.page.mouse.move(...(await tab.find(/^Add a wall/)));
  await tab.has(".changed");
  await tab.shows("#caption", /1 route/);
  await tab.press(/^Add a wall/);
  await tab.shows("#count", "2 → 1 route");
  await desk.holds(/S\.XX|XX\.D/);
});

void test("a route is played under the rules, and Keep says that it kept it", async (context) => {
  const text = maze("m", ["aSAD"], "keys a", "revisit yes");
  const [tab, desk] = await open(context, text);
  await tab.press("Play");
  await tab.keys("ArrowLeft");
  await tab.shows("#caption", /At \(0, 0\)/);
  await tab.press("Start again");
  await tab.shows("#caption", /At \(0, 1\)/);
  await tab.click(0, 2);
  await tab.shows("#message", /meets a lock without its key/);
  await tab.keys("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight");
  await tab.shows("#caption", "Solved, in 4 seconds.");
  await tab.press("Keep this route");
  await desk.holds(text.replace("  grid", "  route LRRR\n  grid"));
  await tab.idle();
  await tab.shows("#message.done", /^Kept/);
});

void test("the steps that solve a puzzle are played one by one", async (context) => {
  const [tab] = await open(context, maze("m", ["1 . 2", "3 . ."], "numbers order", "visit all"));
  await tab.shows("#grade", /Easy/);
  await tab.press("Steps");
  await tab.shows("#caption", /Step 1 of \d+, corner/);
  await tab.keys("ArrowRight");
  await tab.shows("#caption", /Step 2 of/);
  await tab.press("Play all");
  await tab.shows("#caption", /That solves it\./);
});

void test("two nodes are joined, a chase is played, and names stay text", async (context) => {
  const name = "<img src=x onerror=alert(1)>";
  const text = `graph "${name}" {\n  note "</script>${name}"\n  hole h\n  mouse m\n  cat "<b>c"\n  h -- a -- m -- b -- "<b>c"\n}\n`;
  const [tab, desk] = await open(context, text);
  await tab.shows("#puzzles", name);
  await tab.shows("#source", /<\/script><img/);
  assert.equal(await tab.count("img, svg b, #source b"), 0);
  await tab.press("Play");
  await tab.shows("#caption", /Your move/);
  await tab.clickNode("h");
  await tab.shows("#message", /No edge leads there/);
  await tab.clickNode("a");
  await tab.shows("#caption", /The cat went to b/);
  await tab.clickNode("h");
  await tab.shows("#caption", /You win/);
  await tab.press("Edge");
  await tab.clickNode("<b>c");
  await tab.clickNode("a");
  await desk.holds(text.replace("\n}", '\n  "<b>c" -- a\n}'));
  await tab.shows("#verdict", "cat");
});
