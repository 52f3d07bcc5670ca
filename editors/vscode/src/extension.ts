// Starts `sema lsp`, and adds the commands that the protocol has no place for.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { documentFilters, type Filter } from "./documents";
import { indented, type TreeNode } from "./tree";

let client: LanguageClient | undefined;
let isWaitingForDocument = false;
let lastRestart = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("sema");
  // One after another, or two quick changes of the setting would leave two servers.
  const restart = () => {
    lastRestart = lastRestart
      .then(deactivate)
      .then(() => start(log))
      .catch((error: unknown) => log.appendLine(String(error)));
  };
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("sema.restart", restart),
    vscode.commands.registerCommand("sema.showSyntaxTree", showSyntaxTree),
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (isWaitingForDocument && isServed(document)) restart();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sema")) restart();
    }),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

function filters(): Filter[] {
  return documentFilters(vscode.workspace.getConfiguration("sema").get<boolean>("enableC") ?? false);
}

function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(filters(), document) > 0;
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  // A C or C++ file activates the extension even for those who leave it to another.
  isWaitingForDocument = !vscode.workspace.textDocuments.some(isServed);
  if (isWaitingForDocument) return;
  const command = vscode.workspace.getConfiguration("sema").get<string>("path") || "sema";
  try {
    await promisify(execFile)(command, ["--version"], { timeout: 10_000 });
  } catch (error) {
    outputChannel.appendLine(String(error));
    void reportMissing(command);
    return;
  }
  client = new LanguageClient("sema", { command, args: ["lsp"] }, { documentSelector: filters(), outputChannel });
  await client.start();
}

async function reportMissing(command: string): Promise<void> {
  const message = `Cannot run "${command}". Put sema on the PATH, or set sema.path to the binary.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "sema.path");
  }
}

async function showSyntaxTree(): Promise<void> {
  const source = vscode.window.activeTextEditor?.document;
  if (!source || !client?.isRunning()) {
    void vscode.window.showErrorMessage("The syntax tree needs a running sema and a file that it serves.");
    return;
  }
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(source);
  const nodes = await client.sendRequest<TreeNode[]>("sema/syntaxTree", { textDocument });
  const tree = await vscode.workspace.openTextDocument({ language: "plaintext", content: indented(nodes) });
  await vscode.window.showTextDocument(tree, vscode.ViewColumn.Beside, true);
}
