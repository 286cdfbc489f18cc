// Finds the `maze` program. Knows nothing of VS Code, so that it can be tested without it.

import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

/** A program that has a language server, or why there is none, in words that say what to do. */
export type Search = { path: string } | { problem: string };

const INSTALL = 'run "cargo install --locked --path ." in a clone of mazewatch';

/** `setting` is the value of `maze.path`. `own` is the extension's folder, where a bundle has its own copy. */
export async function findBinary(setting: string, env: NodeJS.ProcessEnv, own?: string): Promise<Search> {
  const wanted = setting.trim().replace(/^~(?=[\\/])/, () => homedir());
  let problem: string | undefined;
  // A bundled program may not run on this system, as on Alpine, while one on PATH does.
  for (const path of new Set(candidates(wanted || "maze", env, own).filter(isFile))) {
    const failure = await probe(path);
    if (failure === undefined) {
      return { path };
    }
    problem ??= `"${path} lsp" does not run (${failure}). Correct "maze.path", or ${INSTALL}.`;
  }
  problem ??= wanted
    ? `There is no program at "${wanted}". Set "maze.path" to the full path of maze, or clear it to search PATH.`
    : `The maze program is not on PATH. To install it, ${INSTALL}; or set "maze.path" to where it is.`;
  return { problem };
}

function candidates(name: string, env: NodeJS.ProcessEnv, own = ""): string[] {
  // An editor started from the desktop often lacks the shell's PATH, and with it Cargo's folder.
  const cargo = join(env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin");
  const folders = [own, ...(env.PATH ?? "").split(delimiter), cargo];
  const paths = /[\\/]/.test(name) ? [name] : folders.map((folder) => join(folder, name));
  // A relative path could name a program in whichever folder is open, trusted or not.
  const absolute = paths.filter((path) => isAbsolute(path));
  return process.platform === "win32" ? absolute.flatMap((path) => [`${path}.exe`, path]) : absolute;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Why `path` cannot serve. The client would only report that the server crashed five times. */
function probe(path: string): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    const child = execFile(path, ["lsp", "--help"], { timeout: 10_000 }, (error, _stdout, stderr) => {
      if (error === null) {
        resolve(undefined);
      } else if (error.code === "EACCES") {
        resolve("it is not executable");
      } else if (error.killed) {
        resolve("it did not answer");
      } else {
        resolve(stderr.trim().split(/\r?\n/)[0] || `it ended with ${String(error.code ?? error.signal)}`);
      }
    });
    child.stdin?.end();
  }).catch(String);
}
