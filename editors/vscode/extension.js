const vscode = require("vscode");
const { LanguageClient, MessageType, RevealOutputChannelOn, State } = require("vscode-languageclient/node");
const page = require("./page");
const progress = require("./progress");
const results = require("./results");
const { findServer } = require("./server-location");
const { contributes } = require("./package.json");

const FIX_ALL = "source.fixAll.np";
const LANGUAGES = ["c", "cpp"];
const ONE_LINE = 55; // characters
const SCHEMES = ["file", "untitled"];

let client;
let standIns = [];
let restarting = Promise.resolve();

/** The file in front, or the one beside a result that has been clicked into. */
function currentFile() {
  const isOurs = ({ document }) => SCHEMES.includes(document.uri.scheme) && LANGUAGES.includes(document.languageId);
  const active = vscode.window.activeTextEditor;
  const isInResult = page.isActive() || active?.document.uri.scheme.startsWith("np-");
  const candidates = isInResult ? vscode.window.visibleTextEditors : [active];
  return candidates.find((editor) => editor && isOurs(editor))?.document.uri.toString() ?? null;
}

const middleware = {
  // A code lens names its document; the command palette means the one in front.
  async executeCommand(name, [uri = currentFile(), ...options], next) {
    if (name === "np.compare" && !options.length) {
      const picked = await vscode.window.showOpenDialog({
        title: "Pick a folder of other C or C++ code that you wrote",
        openLabel: "Compare",
        canSelectFiles: false,
        canSelectFolders: true,
      });
      if (!picked) return undefined;
      options = [{ mine: picked[0].fsPath }];
    }
    return next(name, [uri, ...options]);
  },

  // Where the settings name both source.fixAll and our own kind, VS Code asks only for the first.
  provideCodeActions(document, range, context, token, next) {
    const onSave = vscode.workspace.getConfiguration("editor", document).get("codeActionsOnSave") ?? {};
    const isNamed = Array.isArray(onSave) ? onSave.includes(FIX_ALL) : [true, "explicit", "always"].includes(onSave[FIX_ALL]);
    const isOurs = isNamed && context.only?.value === "source.fixAll";
    return next(document, range, isOurs ? { ...context, only: vscode.CodeActionKind.Empty.append(FIX_ALL) } : context, token);
  },

  handleWorkDoneProgress(token, step, next) {
    if (step.kind === "begin") {
      progress.begin(token, step.title, () => client.sendNotification("window/workDoneProgress/cancel", { token }));
    } else if (step.kind === "report") {
      progress.report(token, step);
    } else {
      progress.end(token);
      next(token, step);
    }
  },
};

async function saveSetting({ key, value }) {
  try {
    await vscode.workspace.getConfiguration("np").update(key, value, vscode.ConfigurationTarget.Workspace);
    return true;
  } catch {
    return false; // no folder is open, say. The server then keeps the value itself.
  }
}

/** VS Code cuts a message to one line unless it has a button. A command that it names becomes one. */
async function showMessage({ type, message }) {
  const show = type <= MessageType.Warning ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  const named = contributes.commands.filter(({ title }) => message.includes(`"N&P: ${title}"`));
  const chosen = await show(message, ...named, ...(named.length || message.length <= ONE_LINE ? [] : [{ title: "OK" }]));
  if (chosen?.command) vscode.commands.executeCommand(chosen.command);
}

function makeClient(command) {
  const made = new LanguageClient("np-lsp", "Normalize and Predict", { command }, {
    documentSelector: SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
    initializationOptions: () => vscode.workspace.getConfiguration().get("np"),
    synchronize: { configurationSection: "np" },
    revealOutputChannelOn: RevealOutputChannelOn.Never,
    middleware,
  });
  made.registerFeature({
    fillClientCapabilities: (capabilities) => (capabilities.experimental = { npExtension: true }),
    getState: () => ({ kind: "static" }),
    initialize() {},
    clear() {},
  });
  made.onNotification("window/showMessage", showMessage);
  made.onNotification("np/show", (shown) => results.show(shown));
  made.onNotification("np/showPage", (shown) => results.showPage(shown));
  made.onRequest("np/preview", (asked) => results.preview(asked));
  made.onRequest("np/saveSetting", saveSetting);
  made.onDidChangeState(({ newState }) => newState === State.Stopped && progress.endAll());
  return made;
}

async function sayServerIsMissing(setting) {
  const problem = setting === "np-lsp" ? "N&P needs its server, np-lsp" : `np-lsp.path names ${setting}, which is no program`;
  const cure = 'to install it, run "pipx install ." or "uv tool install ." in the normalize-and-predict folder';
  const chosen = await vscode.window.showWarningMessage(`${problem}: ${cure}.`, "Look Again", "Set Its Path");
  if (chosen === "Look Again") restart();
  if (chosen === "Set Its Path") vscode.commands.executeCommand("workbench.action.openSettings", "np-lsp.path");
}

/** The commands are the server's. Without it they still answer, and the off switch still works. */
function standIn(name, setting) {
  if (name === "np.turnOff" || name === "np.turnOn") return saveSetting({ key: "enable", value: name === "np.turnOn" });
  return void sayServerIsMissing(setting);
}

async function start() {
  await deactivate();
  await results.closeAll();
  const setting = vscode.workspace.getConfiguration("np-lsp").get("path") || "np-lsp";
  const command = findServer(setting);
  if (command) {
    client = makeClient(command);
    return client.start().catch(() => {}); // the client has reported it, with a link to the server's output
  }
  const names = contributes.commands.map((it) => it.command).filter((name) => name.startsWith("np."));
  standIns = names.map((name) => vscode.commands.registerCommand(name, () => standIn(name, setting)));
  if (vscode.workspace.getConfiguration("np").get("enable")) sayServerIsMissing(setting);
}

function restart() {
  return (restarting = restarting.then(start, start));
}

function activate(context) {
  context.subscriptions.push(
    ...results.register(),
    vscode.commands.registerCommand("np-lsp.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(() => client?.isRunning() || restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("np-lsp.path") && restart()),
  );
  return restart();
}

async function deactivate() {
  standIns.splice(0).forEach((it) => it.dispose());
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
