// The preview's panel. It opens no port: the page's requests go through the language server's own connection, so it
// works the same in a remote window and in a browser.

import { type Disposable, Range, type TextEditor, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import type { LanguageClient, ShowDocumentParams, ShowDocumentResult } from "vscode-languageclient/node";

export class Preview implements Disposable {
  private panel: WebviewPanel | undefined;
  private readonly listeners: Disposable[];

  /** `client` gives the one that is running now, if any is. */
  constructor(private readonly client: () => LanguageClient | undefined) {
    this.listeners = [
      window.onDidChangeActiveTextEditor((editor) => {
        this.tellCursor(editor);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        // With no kind, an edit has only pushed the cursor along.
        if (kind !== undefined) this.tellCursor(textEditor);
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        // The client holds changed text back for a fifth of a second, unless it has something else to send.
        if (this.panel && document.languageId === "maze") setTimeout(this.notify.bind(this, "$/maze/flush", {}));
      }),
    ];
  }

  private notify(method: string, params: object): void {
    this.client()
      ?.sendNotification(method, params)
      .catch(() => undefined);
  }

  tellCursor(editor: TextEditor | undefined): void {
    const params = this.client()?.code2ProtocolConverter;
    if (params && editor?.document.languageId === "maze") {
      this.notify("maze/cursor", params.asTextDocumentPositionParams(editor.document, editor.selection.active));
    }
  }

  async show(): Promise<void> {
    const client = this.client();
    if (client === undefined) {
      void window.showErrorMessage("The preview needs the language server, which is not running.");
      return;
    }
    this.tellCursor(window.activeTextEditor);
    const page = await client.sendRequest<string>("maze/previewPage");
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const panel = window.createWebviewPanel("maze.preview", "Maze Preview", place, options);
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage(async ({ id, message }: { id: number; message: unknown }) => {
      const asked = this.client()?.sendRequest<unknown>("maze/preview", message);
      const reply = (await asked?.catch(() => undefined)) ?? { error: "the language server is not running" };
      if (this.panel === panel) await panel.webview.postMessage({ id, reply });
    });
    panel.webview.html = page;
  }

  dispose(): void {
    for (const owned of [this.panel, ...this.listeners]) owned?.dispose();
  }
}

/** Shows text where its file is open already. The client would open it again, over the panel that was just clicked. */
export async function reveal({ uri, selection }: ShowDocumentParams): Promise<ShowDocumentResult> {
  const file = Uri.parse(uri);
  const editor = window.visibleTextEditors.find((it) => it.document.uri.toString() === file.toString());
  const range = selection && new Range(selection.start.line, selection.start.character, selection.end.line, selection.end.character);
  await window.showTextDocument(file, { viewColumn: editor?.viewColumn ?? ViewColumn.One, selection: range });
  return { success: true };
}
