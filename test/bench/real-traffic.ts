// Conversations captured between the official SDKs, made long by repeating them. They are not in the repository.
import { readFileSync } from "node:fs";

export const TRAFFIC_FOLDER = "../shared/cases/traffic";
export const CAPTURES = ["everything-2025-11-25", "filesystem-2025-03-26", "v2-2026-07-28"];

const ID_KEYS = ["requestId", "progressToken", "taskId", "io.modelcontextprotocol/subscriptionId"];

/** One connection of about `count` messages: the handshake once, and then the rest again and again with fresh ids. */
export function repeatedTraffic(capture: string, count: number): object[] {
  const lines = readFileSync(`${TRAFFIC_FOLDER}/${capture}.mcp.jsonl`, "utf8").trim().split("\n");
  const afterHandshake = lines.findIndex((line) => line.includes('"notifications/initialized"')) + 1;
  const messages = [];
  for (let round = 0; messages.length < count; round++) {
    const fresh = (id) => (typeof id === "number" ? id + round * lines.length : `${id}-${round}`);
    for (const line of lines.slice(round === 0 ? 0 : afterHandshake)) {
      const message = JSON.parse(line, (key, value) => (ID_KEYS.includes(key) ? fresh(value) : value));
      if ("id" in message) message.id = fresh(message.id);
      messages.push(message);
    }
  }
  return messages;
}
