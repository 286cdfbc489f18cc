// Who can reach the page, from how many tabs, and for how long.

import assert from "node:assert/strict";
import { once } from "node:events";
import { statSync } from "node:fs";
import { request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { Desk, open, SMALL } from "./harness";

void test("more tabs than a browser has connections all edit and keep up, also once the first is closed", async (context) => {
  const [first, desk] = await open(context, SMALL);
  await first.shows("#count", "12 routes");
  const others = [];
  for (let nth = 0; nth < 6; nth++) others.push(await desk.tab());
  const last = await desk.tab();
  await last.press("Wall");
  await last.click(1, 1);
  for (const tab of [first, ...others, last]) await tab.shows("#count", "12 → 2 routes");
  await first.page.close();
  desk.save(SMALL);
  for (const tab of [...others, last]) await tab.shows("#count", "2 → 12 routes");
});

void test("with a port, a tab outlives a restart and keeps its puzzle", async (context) => {
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const port = String((spare.address() as AddressInfo).port);
  await assert.rejects(new Desk(context).start("--port", port), new RegExp(`cannot serve the preview on port ${port}`));
  await once(spare.close(), "close");
  const [tab, desk] = await open(context, { "a.maze": SMALL, "b.maze": SMALL }, "--port", port);
  await tab.choose("files", "b.maze");
  await desk.stop();
  await tab.shows("#trouble", /has stopped/);
  desk.save(SMALL.replace("...\n", ".X.\n"), "b.maze");
  await desk.start("--port", port);
  await tab.heading("b.maze | small | 2 routes");
  await tab.press("Floor");
  await tab.click(1, 1);
  await desk.holds(SMALL, "b.maze");
  assert.equal(await tab.text("#trouble"), "");
  assert.equal(statSync(join(desk.folder, ".state", "mazewatch", `preview-${port}.token`)).mode & 0o777, 0o600);
});

void test("a request with no token, or another host or origin, is refused", async (context) => {
  const desk = new Desk(context);
  desk.save(SMALL);
  await desk.start();
  const { address } = desk;
  const { host, origin, pathname, port } = new URL(address);
  const view = JSON.stringify({ ask: "view", look: "puzzle" });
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
});
