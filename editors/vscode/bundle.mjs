// Packages the extension with `maze` inside, for this system and processor: node bundle.mjs [PATH-OF-MAZE]

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import process from "node:process";

const folder = import.meta.dirname;
/** @type {import("node:child_process").CommonExecOptions} */
const here = { cwd: folder, stdio: "inherit" };

/** Builds the program, and returns its path. */
function build() {
  const call = ["build", "--locked", "--release", "--bin", "maze", "--target-dir", "../../target"];
  execFileSync("cargo", call, here);
  return join(folder, "../../target/release", process.platform === "win32" ? "maze.exe" : "maze");
}

const program = process.argv[2] === undefined ? build() : resolve(process.argv[2]);
const copy = join(folder, "dist", basename(program).endsWith(".exe") ? "maze.exe" : "maze");
const target = `${process.platform}-${process.arch}`;
if (!existsSync(join(folder, "node_modules"))) execSync("npm ci --ignore-scripts", here);
mkdirSync(join(folder, "dist"), { recursive: true });
copyFileSync(program, copy);
try {
  execSync(`npx vsce package --no-dependencies --allow-missing-repository --target ${target} --out mazewatch-${target}.vsix`, here);
} finally {
  rmSync(copy);
}
