// A small editor for tests and the benchmark: it starts the built server and talks to it over stdio.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";

export const CLI = fileURLToPath(new URL("../../../dist/runtime/cli.js", import.meta.url));

export const WATCHING_EDITOR = {
  workspace: {
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    codeLens: { refreshSupport: true },
  },
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
};

export class LspClient {
  /** The latest `publishDiagnostics` of each URI, and all of them. */
  latest = new Map();
  published = [];
  messages = [];
  errors = [];
  outlineChanges = 0;
  #events = new EventEmitter();
  #documents = new Map();

  static async start(root, { capabilities = WATCHING_EDITOR, options } = {}) {
    const client = new LspClient(root);
    const rootUri = URI.file(root).toString();
    const workspaceFolders = capabilities.workspace?.workspaceFolders ? [{ uri: rootUri, name: "root" }] : undefined;
    client.server = await client.request("initialize", {
      processId: process.pid,
      rootUri,
      workspaceFolders,
      capabilities,
      initializationOptions: options,
    });
    client.notify("initialized", {});
    return client;
  }

  constructor(root) {
    this.root = root;
    this.process = spawn(process.execPath, [CLI, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    const on = (method, handle) =>
      this.connection.onNotification(method, (params) => {
        handle(params);
        this.#events.emit("message");
      });
    on("textDocument/publishDiagnostics", (params) => {
      this.latest.set(params.uri, params);
      this.published.push(params);
    });
    on("window/showMessage", ({ message }) => this.messages.push(message));
    on("window/logMessage", ({ type, message }) => type === 1 && this.errors.push(message));
    on("ucdPipelines/outlineChanged", () => this.outlineChanges++);
    this.connection.onRequest(() => null);
    this.connection.listen();
  }

  request(...args) {
    return this.connection.sendRequest(...args);
  }

  notify(method, params) {
    void this.connection.sendNotification(method, params);
  }

  uri(name) {
    return URI.file(join(this.root, name)).toString();
  }

  text(name) {
    return this.#documents.get(name)?.getText() ?? readFileSync(join(this.root, name), "utf8");
  }

  version(name) {
    return this.#documents.get(name)?.version;
  }

  open(name, text = this.text(name)) {
    this.#documents.set(name, TextDocument.create(this.uri(name), "typescript", 1, text));
    this.notify("textDocument/didOpen", {
      textDocument: { uri: this.uri(name), languageId: "typescript", version: 1, text },
    });
  }

  close(name) {
    this.#documents.delete(name);
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  /** Replaces the text between two offsets, as an incremental change. */
  splice(name, start, end, text) {
    const document = this.#documents.get(name);
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify("textDocument/didChange", {
      textDocument: { uri: this.uri(name), version: document.version },
      contentChanges,
    });
  }

  replace(name, before, after) {
    const start = this.text(name).indexOf(before);
    if (start < 0) throw new Error(`${name} does not contain ${before}`);
    this.splice(name, start, start + before.length, after);
  }

  /** The parameters of a request one character into the first `needle`. */
  at(name, needle) {
    const position = TextDocument.create("", "", 0, this.text(name)).positionAt(this.text(name).indexOf(needle) + 1);
    return { textDocument: { uri: this.uri(name) }, position };
  }

  textAt(name, range) {
    return TextDocument.create("", "", 0, this.text(name)).getText(range);
  }

  async until(condition) {
    while (!condition()) await once(this.#events, "message");
  }

  /** Waits for the diagnostics of the file's current version, and until they satisfy `accept`. */
  async diagnostics(name, accept = () => true) {
    const current = () => this.latest.get(this.uri(name));
    await this.until(
      () =>
        current() &&
        (this.version(name) === undefined || current().version === this.version(name)) &&
        accept(current().diagnostics),
    );
    return current().diagnostics;
  }

  /** Gives the server's exit status. */
  async stop() {
    if (this.process.exitCode !== null) return this.process.exitCode;
    const exited = once(this.process, "exit");
    await this.request("shutdown");
    this.notify("exit");
    const [status] = await exited;
    this.connection.dispose();
    return status;
  }
}
