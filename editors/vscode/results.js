// Shows the server's results beside a file: read-only, and without taking the focus.
const vscode = require("vscode");

const RESULT = "np-result";
const PREVIEW = "np-preview";

let answerPreview;

function readOnly(uri, scheme = RESULT) {
  return vscode.Uri.parse(uri).with({ scheme });
}

function isResult(uri) {
  return [RESULT, PREVIEW].includes(uri.scheme);
}

function tabsOf(isWanted) {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter(({ input }) => {
    const uri = input?.modified ?? input?.uri;
    return uri && isWanted(uri);
  });
}

async function show({ uri, original, title }, scheme = RESULT) {
  // A group that is named by its number would become the active one, and Save would miss the file.
  const isInResult = tabsOf(isResult).some((tab) => tab.isActive && tab.group.isActive);
  const viewColumn = isInResult ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
  const options = { viewColumn, preserveFocus: true, preview: true };
  if (original) await vscode.commands.executeCommand("vscode.diff", readOnly(original), readOnly(uri, scheme), title, options);
  else await vscode.window.showTextDocument(readOnly(uri), options);
}

/** Whether the user accepts an edit. A notification soon hides, so the view has a button too. */
async function preview(asked) {
  answerPreview?.(false);
  await show(asked, PREVIEW);
  const ownTabs = () => tabsOf((it) => it.toString() === readOnly(asked.uri, PREVIEW).toString());
  let answer;
  const answered = new Promise((resolve) => (answerPreview = answer = resolve));
  const closing = vscode.window.tabGroups.onDidChangeTabs(() => ownTabs().length || answer(false));
  vscode.commands.executeCommand("setContext", "np.isPreviewing", true);
  vscode.window
    .showInformationMessage(asked.question, "Apply", "Discard")
    .then((button) => button && answer(button === "Apply"));
  const isAccepted = await answered;
  closing.dispose();
  if (answerPreview === answer) vscode.commands.executeCommand("setContext", "np.isPreviewing", false);
  await vscode.window.tabGroups.close(ownTabs(), true);
  return isAccepted;
}

function register() {
  const provider = {
    async provideTextDocumentContent(uri) {
      return new TextDecoder().decode(await vscode.workspace.fs.readFile(uri.with({ scheme: "file" })));
    },
  };
  return [
    ...[RESULT, PREVIEW].map((scheme) => vscode.workspace.registerTextDocumentContentProvider(scheme, provider)),
    vscode.commands.registerCommand("np-lsp.apply", () => answerPreview?.(true)),
  ];
}

/** They last no longer than the server that made them. */
function closeAll() {
  return vscode.window.tabGroups.close(tabsOf(isResult), true);
}

module.exports = { show, preview, register, closeAll };
