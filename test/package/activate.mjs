// Usage: node activate.mjs DOCUMENTS. Activates the built extension with those open, in an editor that does nothing.
// It serves only to see which files are loaded. What the extension does is tested in a real editor.
import Module, { createRequire } from "node:module";

const textDocuments = JSON.parse(process.argv[2]).map(({ path, languageId, text }) => ({
  uri: { path, scheme: "untitled" },
  languageId,
  getText: () => text,
}));
const known = { textDocuments, then: undefined, [Symbol.iterator]: () => [].values(), [Symbol.toPrimitive]: () => "" };
const anything = new Proxy(function () {}, {
  get: (_, name) => (name in known ? known[name] : anything),
  getPrototypeOf: () => anything,
  set: () => true,
  apply: () => anything,
  construct: () => anything,
});

const load = Module._load;
Module._load = (name, ...rest) => (name === "vscode" ? anything : load(name, ...rest));
createRequire(import.meta.url)("../../dist/extension.js").activate(anything);
