// VS Code's own JSON validation, with the official schema, over an array of messages.
import { readFileSync } from "node:fs";
import { getLanguageService } from "vscode-json-languageservice";
import { TextDocument } from "vscode-languageserver-textdocument";

const KINDS = ["ClientRequest", "ServerRequest", "ClientNotification", "ServerNotification", "JSONRPCResponse"];

export function peerFor(schemaFile: string): (text: string) => Promise<unknown[]> {
  const official = JSON.parse(readFileSync(schemaFile, "utf8"));
  const home = "$defs" in official ? "$defs" : "definitions";
  const anyOf = KINDS.filter((kind) => kind in official[home]).map((kind) => ({ $ref: `#/${home}/${kind}` }));
  const service = getLanguageService({});
  service.configure({
    schemas: [{ uri: "schema:mcp", fileMatch: ["*"], schema: { ...official, type: "array", items: { anyOf } } }],
  });
  return async (text) => {
    const document = TextDocument.create("file:///messages.json", "json", 1, text);
    return service.doValidation(document, service.parseJSONDocument(document));
  };
}
