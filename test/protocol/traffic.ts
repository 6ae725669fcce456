import { readdirSync, readFileSync } from "node:fs";
import type { Subject } from "../../src/core/protocol/parts";
import { asRevision } from "../../src/core/protocol/revisions";
import { sharedPath } from "../support/shared";

/** Every message of the recorded traffic, with its method and revision. */
export function trafficSubjects(): (Subject & { file: string; line: number })[] {
  const files = readdirSync(sharedPath("cases/traffic")).filter((file) => file.endsWith(".mcp.jsonl"));
  return files.flatMap((file) => {
    const read = (name: string) => readFileSync(sharedPath("cases/traffic", name), "utf8").trim();
    const senders = read(file.replace(".mcp.jsonl", ".dirs")).replace(/\s/g, "");
    const requests = new Map();
    return read(file)
      .split("\n")
      .map((text, index) => {
        const value = JSON.parse(text);
        const kind = !("method" in value) ? "response" : "id" in value ? "request" : "notification";
        const key = JSON.stringify([(senders[index] === "c") === (kind === "request"), value.id]);
        if (kind === "request") requests.set(key, value);
        const request = kind === "response" ? requests.get(key) : value;
        const stated = request?.params?._meta?.["io.modelcontextprotocol/protocolVersion"];
        const revision = asRevision(stated) ?? asRevision(file.match(/\d{4}-\d\d-\d\d/)?.[0]);
        return { value, kind, method: request?.method, revision, file, line: index + 1 };
      });
  });
}
