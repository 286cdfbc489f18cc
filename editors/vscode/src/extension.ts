import { commands, env, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient, type Middleware, TransportKind } from "vscode-languageclient/node";

import { findBinary } from "./binary";
import { Preview, reveal } from "./preview";

let client: LanguageClient | undefined;
/** Starts and stops take turns, so that quick changes of the setting never leave two servers. */
let queue = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("Maze", { log: true });
  const preview = new Preview(() => (client?.isRunning() ? client : undefined));
  const middleware: Middleware = {
    // The server's own command would open a browser.
    executeCommand: (command, given, next): unknown => (command === "maze.preview" ? preview.show() : next(command, given)),
    window: { showDocument: reveal },
  };

  async function start(): Promise<void> {
    const setting = workspace.getConfiguration("maze").get<string | null>("path") ?? "";
    const found = await findBinary(setting, process.env, context.asAbsolutePath("dist"));
    if ("problem" in found) {
      outputChannel.error(found.problem);
      void complain(found.problem);
      return;
    }
    outputChannel.info(`Starting ${found.path}`);
    const server = { command: found.path, args: ["lsp"], transport: TransportKind.stdio };
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "maze" }));
    client = new LanguageClient("maze", "Maze", server, { documentSelector, outputChannel, middleware });
    await client.start();
    preview.tellCursor(window.activeTextEditor);
  }

  function restart(): Promise<void> {
    const log = (error: unknown) => {
      outputChannel.error(String(error));
    };
    queue = queue.then(stop).catch(log).then(start).catch(log);
    return queue;
  }

  context.subscriptions.push(
    outputChannel,
    preview,
    commands.registerCommand("maze.restart", restart),
    commands.registerCommand("maze.showPreview", () => queue.then(() => preview.show())),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("maze.path")) {
        await restart();
      }
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return queue.then(stop);
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  await old?.dispose();
}

async function complain(problem: string): Promise<void> {
  const choice = await window.showErrorMessage(problem, "Open Setting", "Try Again");
  if (choice === "Open Setting") {
    // In a remote window, a machine's settings are not among the user's.
    const page = env.remoteName === undefined ? "openSettings" : "openRemoteSettings";
    await commands.executeCommand(`workbench.action.${page}`, { query: "maze.path" });
  } else if (choice === "Try Again") {
    await commands.executeCommand("maze.restart");
  }
}
