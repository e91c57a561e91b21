// Shows the server's results beside a file: read-only, and without taking the focus.
const vscode = require("vscode");
const page = require("./page");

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

/** A group that is named by its number would become the active one, and Save would miss the file. */
function besideTheFile() {
  const isInResult = page.isActive() || tabsOf(isResult).some((tab) => tab.isActive && tab.group.isActive);
  return isInResult ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
}

function showPage(shown) {
  page.show(shown, besideTheFile());
}

async function show({ uri, original, title }, scheme = RESULT) {
  const options = { viewColumn: besideTheFile(), preserveFocus: true, preview: true };
  if (original) await vscode.commands.executeCommand("vscode.diff", readOnly(original), readOnly(uri, scheme), title, options);
  else await vscode.window.showTextDocument(readOnly(uri), options);
}

/** Whether the user accepts an edit. */
async function preview(asked) {
  answerPreview?.(false);
  await show(asked, PREVIEW);
  const ownTabs = () => tabsOf((it) => it.toString() === readOnly(asked.uri, PREVIEW).toString());
  let answer;
  const answered = new Promise((resolve) => (answerPreview = answer = resolve));
  const closing = vscode.window.tabGroups.onDidChangeTabs(() => ownTabs().length || answer(false));
  vscode.commands.executeCommand("setContext", "np.isPreviewing", true);
  // No other kind of notification can be taken back when its preview closes.
  const title = `${asked.question} [Apply the edit](command:np-lsp.apply)`;
  vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title, cancellable: true }, (bar, cancelled) => {
    bar.report({ increment: 100 }); // or it would look like work that is under way
    cancelled.onCancellationRequested(() => answer(false));
    return answered;
  });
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
    vscode.commands.registerCommand(page.GO_TO, page.goTo),
  ];
}

/** They last no longer than the server that made them. */
function closeAll() {
  page.close();
  return vscode.window.tabGroups.close(tabsOf(isResult), true);
}

module.exports = { show, showPage, preview, register, closeAll };
