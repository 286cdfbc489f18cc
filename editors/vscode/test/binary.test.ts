import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after, test } from "node:test";

import { findBinary } from "../src/binary";

const root = mkdtempSync(join(tmpdir(), "maze-"));
after(() => {
  rmSync(root, { recursive: true });
});

const nowhere = { PATH: root, CARGO_HOME: root };
const unix = { skip: process.platform === "win32" && "the stand-ins are shell scripts" };

function program(folder: string, script = "exit 0", mode = 0o755): string {
  const path = join(root, folder, "maze");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode });
  return path;
}

async function problem(setting: string, env = nowhere): Promise<string> {
  const found = await findBinary(setting, env);
  assert.ok("problem" in found);
  return found.problem;
}

void test("the setting comes first, then the bundled program, then PATH, then Cargo's folder", unix, async () => {
  const [set, onPath, installed] = [program("with blank"), program("path"), program("cargo/bin")];
  const env = { PATH: dirname(onPath), CARGO_HOME: join(root, "cargo") };
  const bundled = program("bundle");
  assert.deepEqual(await findBinary(set, env, dirname(bundled)), { path: set });
  assert.deepEqual(await findBinary("", env, dirname(bundled)), { path: bundled });
  assert.deepEqual(await findBinary("", env, root), { path: onPath });
  assert.deepEqual(await findBinary("", { ...env, PATH: root }), { path: installed });
});

void test("a bundled program that does not run gives way to one that does", unix, async () => {
  const [bundled, onPath] = [program("old bundle", "echo GLIBC not found >&2; exit 1"), program("working")];
  assert.deepEqual(await findBinary("", { ...nowhere, PATH: dirname(onPath) }, dirname(bundled)), { path: onPath });
  assert.match(JSON.stringify(await findBinary("", nowhere, dirname(bundled))), /GLIBC not found/);
});

void test("a relative path is never run", unix, async () => {
  const path = relative(".", program("relative"));
  assert.match(await problem(path), /full path/);
  assert.match(await problem("", { ...nowhere, PATH: dirname(path) }), /not on PATH/);
});

void test("each failure says what to do", unix, async () => {
  assert.match(await problem(""), /not on PATH.*cargo install.*maze\.path/);
  assert.match(await problem(root), /no program at.*maze\.path/);
  assert.match(await problem(program("plain", "", 0o644)), /not executable.*maze\.path/);
  assert.match(await problem(program("other", "echo no such command >&2; exit 2")), /no such command.*maze\.path/);
});
