import { say } from "../../base/text";
import type { Header, TransportInfo } from "../../model/message";
import type { LazyJson } from "../../syntax/lazy-json";
import { contentOf, spanInFile } from "../../syntax/mapped-text";
import type { JsonSource } from "../../syntax/source-map";
import { timeOf } from "../own/entry";
import { isMessage } from "../wire-message";
import { connectionName } from "./connection-name";
import { headerList } from "./http/header-list";
import { exportReader } from "./json-export";
import { addPayload, messageIn, payloadOf, type Payload } from "./payload";
import { TcpConnections } from "./tcp-connections";
import { payloadOfTruncated } from "../truncated-message";

interface Run {
  readonly id: string | undefined;
  sequence: number;
  readonly connections: TcpConnections;
  /** The batch that the last frame was in. mcpsnoop logs one frame for each member. */
  batch?: { readonly key: string; readonly source: JsonSource };
}

const HEADER_MEMBERS = ["mcp_method", "mcp_name", "mcp_protocol_version"];

export const mcpsnoop = exportReader({
  name: say("mcpsnoop", "mcpsnoop"),
  hint: /"server_label"/,
  levels: 1,
  isEntry: (entry) => ["session_id", "seq", "direction"].every((key) => entry.member(key)),
  add(transcript, entries) {
    const runs = new Map<string | undefined, Run>();
    for (const [frame, entry] of entries.entries()) {
      const label = entry.string("server_label");
      const id = entry.string("session_id");
      const sequence = entry.number("seq") ?? 0;
      const at = timeOf(entry.string("ts"));
      const mark = (kind: "start" | "gap", server: string | undefined): void =>
        transcript.addEvent({ kind, server, at, span: { start: entry.start, end: entry.start } });

      let run = runs.get(label);
      if (!run || run.id !== id) {
        // An HTTP proxy may be started in the middle of a session.
        const isStart = sequence <= 1 && entry.string("transport") === "stdio";
        if (run || isStart) mark("start", label);
        if (run && !isStart) mark("gap", label);
        runs.set(label, (run = { id, sequence, connections: new TcpConnections() }));
      }
      // The log does not say which connection the dropped frames belong to.
      if (sequence > run.sequence + 1) mark("gap", run.connections.hasSeveralClients ? undefined : label);
      run.sequence = Math.max(run.sequence, sequence);

      const direction = entry.string("direction");
      const payload = direction === "c2s" || direction === "s2c" ? payloadIn(entry) : undefined;
      if (!payload) continue;
      const from = direction === "c2s" ? "client" : "server";
      const connection = entry.string("conn_id");
      const message = messageIn(payload) ?? {};
      const { client, isGuess } =
        connection === undefined ? FIRST_CLIENT : run.connections.clientOf(connection, message);
      if (isGuess) mark("gap", undefined);
      const batch = batchOf(entry, `${from} ${connection ?? ""}`, run);
      addPayload(transcript, payload, {
        from,
        server: connectionName(label, client),
        batch,
        post: connection === undefined || batch ? undefined : run.connections.postOf(connection, from, message, frame),
        at,
        headers: direction === "c2s" ? headersIn(entry) : undefined,
        status: entry.number("status"),
        partial: entry.member("redacted")?.value === true,
      });
    }
  },
});

const FIRST_CLIENT = { client: 0, isGuess: false };

function batchOf(entry: LazyJson, key: string, run: Run): JsonSource | undefined {
  const flag = entry.member("batch");
  if (flag?.value !== true) run.batch = undefined;
  else if (run.batch?.key !== key) run.batch = { key, source: flag.source };
  return run.batch?.source;
}

function payloadIn(entry: LazyJson): Payload | undefined {
  const [raw, text] = [entry.member("raw"), entry.embedded("text")];
  if (entry.member("truncated")?.value === true) return payloadOfTruncated(raw ?? text ?? entry);
  // An error page, or the body of a refused login, belongs to HTTP and is not a message.
  const belongsToHttp = (entry.number("status") ?? 200) !== 200;
  if (raw) return belongsToHttp && !isMessage(raw.value) ? undefined : payloadOf(raw);
  return text && !belongsToHttp ? { kind: "stray", span: spanInFile(text), text: contentOf(text) } : undefined;
}

function headersIn(entry: LazyJson): TransportInfo["headers"] {
  const headers = new Map<string, Header>();
  for (const key of HEADER_MEMBERS) {
    const [member, value] = [entry.member(key), entry.string(key)];
    if (member && value) headers.set(key.replaceAll("_", "-"), { value, source: member.source });
  }
  const mirrors = entry.member("mcp_param_headers");
  for (const [name, header] of headerList(mirrors) ?? []) headers.set(name, header);
  return headers.size > 0 ? headers : undefined;
}
