// Drives the preview's page in Chromium, against `maze watch --preview`. `MAZE` is the path of the program.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const folders = (process.env.PATH ?? "").split(delimiter);
const browsers = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => join(it, name)));
const launched = chromium.launch({ executablePath: process.env.CHROMIUM ?? browsers.find((path) => existsSync(path)) });
after(async () => {
  await (await launched).close();
});

const SMALL = "maze small { // kept\n  grid {\n    S.. // top\n    ...\n    ..D\n  }\n}\n";

async function open(context: TestContext, text: string) {
  const folder = mkdtempSync(join(tmpdir(), "maze-"));
  const path = join(folder, "a.maze");
  writeFileSync(path, text);
  const watcher = spawn(process.env.MAZE ?? "maze", ["watch", "--preview"], { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  const page = await (await launched).newPage({ viewport: { width: 1100, height: 800 } });
  const [faults, requested]: [string[], string[]] = [[], []];
  context.after(async () => {
    await page.close();
    watcher.kill();
    rmSync(folder, { recursive: true });
  });
  const [note] = (await once(createInterface(watcher.stderr), "line")) as [string];
  const address = /http:\S+/.exec(note)?.[0] ?? assert.fail(note);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (sent) => requested.push(sent.url()));
  await page.goto(address);
  await page.locator("#pictures svg").waitFor();
  /** The point on the screen of a position, in cells from the top left corner of the grid. */
  const at = (row: number, column: number) =>
    page.evaluate(
      ([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(document.querySelector("svg")?.getScreenCTM() ?? undefined);
        return [point.x, point.y] as const;
      },
      [column * 40, row * 40],
    );
  return {
    page,
    address,
    at,
    click: async (row: number, column: number) => page.mouse.click(...(await at(row + 0.5, column + 0.5))),
    press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
    shows: (selector: string, hasText: string | RegExp) => page.locator(selector, { hasText }).first().waitFor(),
    save: (saved: string) => {
      writeFileSync(path, saved);
    },
    holds: async (wanted: string | RegExp) => {
      const matches = (now: string) => (typeof wanted === "string" ? now === wanted : wanted.test(now));
      for (let tries = 0; tries < 1000 && !matches(readFileSync(path, "utf8")); tries++) await sleep(20);
      assert.ok(matches(readFileSync(path, "utf8")), readFileSync(path, "utf8"));
      assert.deepEqual([faults, requested.filter((url) => !url.startsWith(address))], [[], []]);
    },
  };
}

void test("a save changes the picture, and a half-typed line leaves it stale", async (context) => {
  const { page, shows, save } = await open(context, SMALL);
  await shows("#count", "12 routes");
  const first = await page.locator(".drawing").innerHTML();
  save(SMALL.replace("...\n", ".X.\n"));
  await shows("#count", "12 → 2 routes");
  const second = await page.locator(".drawing").innerHTML();
  assert.notEqual(second, first);
  save(SMALL.replace("...\n", ".XX.\n"));
  await page.locator("#stage.stale .problem").first().waitFor();
  assert.equal(await page.locator(".drawing").innerHTML(), second);
  await page.locator("#problems .link").click();
  await shows("#source .chosen", ".XX.");
});

void test("a click, a drag and a key each edit the file, and can be undone", async (context) => {
  const { page, at, click, press, holds } = await open(context, SMALL);
  await press("Wall");
  await click(1, 1);
  const walled = SMALL.replace("...\n", ".X.\n");
  await holds(walled);
  await page.mouse.move(...(await at(0.5, 1.5)));
  await page.mouse.down();
  await page.mouse.move(...(await at(0.5, 2.5)));
  await page.mouse.up();
  await holds(walled.replace("S..", "SXX"));
  await press("Undo");
  await holds(walled);
  await page.locator("#stage").focus();
  for (const key of ["ArrowDown", "ArrowDown", "*"]) await page.keyboard.press(key);
  await holds(walled.replace("..D", ".*D"));
  await press("Add a row below");
  await holds(walled.replace("..D", ".*D\n    ..."));
  await press("Thin wall");
  await page.mouse.click(...(await at(0.5, 1)));
  await holds(/\| S \| \. {3}\. \| \/\/ top/);
});

void test("what solutions share is drawn, and a fix is drawn before it is taken", async (context) => {
  const { page, press, shows, holds } = await open(context, "maze {\n  grid {\n    S..X\n    X..D\n  }\n}\n");
  await shows("#count", "2 routes");
  await press("Shared");
  await page.locator(".shared").waitFor({ state: "attached" });
  assert.equal(await page.locator(".shared").getAttribute("d"), "M20 20L60 20M100 60L140 60");
  await press("Two solutions");
  await page.locator(".differs").nth(1).waitFor();
  await page.locator("#remedies button").first().hover();
  await page.locator(".changed").waitFor();
  await shows("#caption", "1 route");
  await page.locator("#remedies button").first().click();
  await shows("#count", "2 → 1 route");
  await holds(/S\.XX|XX\.D/);
});

void test("a route is played under the rules, and kept", async (context) => {
  const text = "maze {\n  keys a\n  revisit yes\n  grid {\n    aSAD\n  }\n}\n";
  const { page, click, press, shows, holds } = await open(context, text);
  await press("Play");
  await shows("#caption", "At (0, 1)");
  await page.keyboard.press("ArrowLeft");
  await shows("#caption", "At (0, 0)");
  await press("Start again");
  await shows("#caption", "At (0, 1)");
  await click(0, 2);
  await shows("#message", "meets a lock without its key");
  for (const key of ["Left", "Right", "Right", "Right"]) await page.keyboard.press(`Arrow${key}`);
  await shows("#caption", "Solved, in 4 seconds");
  await press("Keep this route");
  await holds(text.replace("  grid", "  route LRRR\n  grid"));
});

void test("the steps that solve a puzzle are played one by one", async (context) => {
  const text = "maze {\n  numbers order\n  visit all\n  grid {\n    1 . 2\n    3 . .\n  }\n}\n";
  const { page, press, shows, holds } = await open(context, text);
  await shows("#grade", "Easy");
  await press("Steps");
  await shows("#caption", /Step 1 of \d+, corner/);
  const first = await page.locator(".shared").getAttribute("d");
  await page.keyboard.press("ArrowRight");
  await shows("#caption", "Step 2 of");
  assert.notEqual(await page.locator(".shared").getAttribute("d"), first);
  await press("Play all");
  await shows("#caption", "That solves it.");
  await holds(text);
});

void test("two nodes are joined, a chase is played, and names stay text", async (context) => {
  const name = "<img src=x onerror=alert(1)>";
  const text = `graph "${name}" {\n  note "</script>${name}"\n  hole h\n  mouse m\n  cat "<b>c"\n  h -- a -- m -- b -- "<b>c"\n}\n`;
  const { page, press, shows, holds } = await open(context, text);
  const click = async (node: string) => {
    const box = await page.locator(".drawing text", { hasText: new RegExp(`^${node}$`) }).boundingBox();
    assert.ok(box);
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  };
  await shows("#puzzles", name);
  await shows("#source", `</script>${name}`);
  assert.equal(await page.locator("img, svg b, #source b").count(), 0);
  await press("Play");
  await shows("#caption", "Your move");
  await click("h");
  await shows("#message", "No edge leads there");
  await click("a");
  await shows("#caption", "The cat went to b");
  await click("h");
  await shows("#caption", "You win");
  await press("Edge");
  await click("<b>c");
  await click("a");
  await holds(text.replace("\n}", '\n  "<b>c" -- a\n}'));
  await shows("#verdict", "cat");
});

void test("a request with no token, or another host or origin, is refused", async (context) => {
  const { address, holds } = await open(context, SMALL);
  const { host, origin, pathname, port } = new URL(address);
  const view = JSON.stringify({ ask: "view", after: 0, look: "puzzle" });
  const status = (path: string, headers: Record<string, string>, body?: string) =>
    new Promise<number | undefined>((resolve, reject) => {
      const options = { host: "127.0.0.1", port, path, headers, method: body === undefined ? "GET" : "POST" };
      const sent = request(options, (response) => {
        resolve(response.resume().statusCode);
      });
      sent.on("error", reject).end(body);
    });
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.deepEqual([await status(pathname, { host }), await status(`${pathname}ask`, { host, origin }, view)], [200, 200]);
  const refused = [
    status("/", { host }),
    status(`/${"0".repeat(32)}/`, { host }),
    status("/ask", { host, origin }, view),
    status(pathname, { host: `example.test:${port}` }),
    status(pathname, { host, origin: "http://example.test" }),
    status(`${pathname}ask`, { host, origin: "http://example.test" }, view),
    status(`${pathname}ask`, { host, origin: "null" }, view),
    status(`${pathname}ask`, { host }, view),
  ];
  assert.deepEqual(await Promise.all(refused), Array<number>(refused.length).fill(403));
  assert.deepEqual([await status(`${pathname}a.maze`, { host }), await status(`${pathname}../a.maze`, { host })], [404, 404]);
  assert.equal(await status(`${pathname}ask`, { host, origin }, "{"), 400);
  await holds(SMALL);
});
