// Finds np-lsp where people install it.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");

const IS_WINDOWS = process.platform === "win32";
const PROGRAMS = IS_WINDOWS ? "Scripts" : "bin";

function usualFolders() {
  const { env } = process;
  // A virtual environment may have come with a repository, so it runs only where the user trusts that.
  const trusted = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  const environments = trusted.flatMap(({ uri }) => [".venv", "venv"].map((name) => path.join(uri.fsPath, name)));
  return [
    ...environments.map((folder) => path.join(folder, PROGRAMS)),
    ...(env.PATH ?? "").split(path.delimiter),
    env.PIPX_BIN_DIR,
    env.UV_TOOL_BIN_DIR,
    env.XDG_BIN_HOME,
    path.join(os.homedir(), ".local", "bin"), // the default of pipx, uv and pip --user
  ].filter((folder) => folder && path.isAbsolute(folder));
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The program that a setting names, or undefined. A bare name is looked for in the usual folders. */
function findServer(setting) {
  const named = setting.replace(/^~(?=[/\\])/, os.homedir());
  const isBare = path.basename(named) === named;
  const first = vscode.workspace.isTrusted && vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const files = isBare
    ? usualFolders().map((folder) => path.join(folder, named))
    : [path.resolve(first || os.homedir(), named)];
  return files.flatMap((file) => (IS_WINDOWS ? [`${file}.exe`, file] : [file])).find(isProgram);
}

module.exports = { findServer };
