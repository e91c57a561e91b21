// The page that explains a file's exposure. It runs no script, and its links can only go to a line.
const vscode = require("vscode");

const GO_TO = "np-lsp.goTo";
const HEAD = `<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  body { max-width: 48em; line-height: 1.5; overflow-wrap: anywhere; }
  h1 { font-size: 1.35em; margin: 1.1em 0 0.3em; }
  h2 { font-size: 1.05em; margin: 0.9em 0 0.2em; }
  p, ul { margin: 0.4em 0; }
  ul { padding-left: 1.4em; }
  code { font-family: var(--vscode-editor-font-family); font-size: 0.92em; display: inline-block; white-space: pre-wrap; }
</style>`;

let panel;

function show({ title, html }, viewColumn) {
  if (panel) {
    panel.reveal(undefined, true);
  } else {
    const options = { enableCommandUris: [GO_TO], enableFindWidget: true, localResourceRoots: [] };
    panel = vscode.window.createWebviewPanel("np.page", title, { viewColumn, preserveFocus: true }, options);
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.title = title;
  panel.webview.html = HEAD + html;
}

/** The file may have been edited since the page was made, so the nearest line with that code counts. */
function lineNow(document, line, code) {
  for (let distance = 0; code && distance < document.lineCount + line; distance++) {
    for (const index of [line - 1 + distance, line - 1 - distance]) {
      if (index >= 0 && index < document.lineCount && document.lineAt(index).text.trim().startsWith(code)) return index;
    }
  }
  return Math.min(line, document.lineCount) - 1;
}

async function goTo(uri, line, code) {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  const { lineNumber, firstNonWhitespaceCharacterIndex } = document.lineAt(lineNow(document, line, code));
  const start = new vscode.Position(lineNumber, firstNonWhitespaceCharacterIndex);
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  const viewColumn = shown?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(start, start) });
}

function isActive() {
  return Boolean(panel?.active);
}

function close() {
  panel?.dispose();
}

module.exports = { GO_TO, show, goTo, isActive, close };
