const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function makeClient() {
  const command = vscode.workspace.getConfiguration("np-lsp").get("path");
  const options = {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "cpp" })),
    initializationOptions: () => vscode.workspace.getConfiguration().get("np"),
    synchronize: { configurationSection: "np" },
    middleware: {
      // A code lens names its document; the command palette means the one in front.
      executeCommand(name, given, next) {
        const uri = vscode.window.activeTextEditor?.document.uri.toString();
        return next(name, given.length || !uri ? given : [uri]);
      },
    },
  };
  return new LanguageClient("np-lsp", "Normalize and Predict", { command }, options);
}

async function restart() {
  await deactivate();
  client = makeClient();
  try {
    await client.start();
  } catch (error) {
    const cure = "Install the Python package, and set np-lsp.path if np-lsp is not on the PATH.";
    vscode.window.showErrorMessage(`np-lsp did not start. ${cure} (${error.message ?? error})`);
  }
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("np-lsp.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("np-lsp.path") && restart()),
  );
  return restart();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
