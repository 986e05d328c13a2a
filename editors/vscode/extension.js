// Starts `hlo lsp`. Highlighting comes from the grammar, and works without it.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// A longer file gets semantic tokens only for what is in view. All of them would be many
// megabytes after every edit.
const MOST_LINES_PAINTED_WHOLE = 10000;

/** @type {LanguageClient | undefined} */
let client;

/** @type {import("vscode-languageclient").Middleware} */
const middleware = {
  provideDocumentSemanticTokens(document, token, next) {
    if (document.lineCount > MOST_LINES_PAINTED_WHOLE) throw new vscode.CancellationError();
    return next(document, token);
  },
};

/** @returns {Promise<void>} */
async function deactivate() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.stop();
}

/** @returns {Promise<void>} */
async function restart() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("hlo");
  const command = settings.get("path", "hlo");
  const args = settings.get("strict") ? ["lsp", "--strict"] : ["lsp"];
  const documentSelector = [{ language: "hlo" }];
  client = new LanguageClient("hlo", "HLO", { command, args }, { documentSelector, middleware });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage("Cannot start hlo. Put it on the PATH, or set hlo.path.");
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("hlo.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("hlo")) restart();
    }),
  );
  return restart();
}

module.exports = { activate, deactivate };
