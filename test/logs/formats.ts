// Writes a conversation in each log format, after the formats' descriptions.
export interface Sent {
  from: "client" | "server";
  json: string;
}

const iso = (index: number) => new Date(Date.UTC(2026, 7, 3) + index * 10).toISOString();
const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const ACCEPT = "application/json, text/event-stream";

/** The index of the response to each request. */
function answers(wire: Sent[]): Map<number, number> {
  const [open, answered] = [new Map(), new Map()];
  wire.forEach(({ from, json }, index) => {
    const { id, method } = JSON.parse(json);
    const key = JSON.stringify([id, (from === "client") === Boolean(method)]);
    if (method && id !== undefined) open.set(key, index);
    else if (!method && open.has(key)) answered.set(open.get(key), index);
  });
  return answered;
}

/** One POST for each of the Client's messages. What the Server sends goes with a request that is open, or on a GET. */
function posts(wire: Sent[]) {
  const answered = answers(wire);
  const calls = wire.flatMap(({ from, json }, start) => {
    const end = answered.get(start) ?? start;
    const { id, method } = JSON.parse(json);
    const status = method && id !== undefined ? 200 : 202;
    return from === "client" ? { verb: "POST", json, start, end, status, body: "" } : [];
  });
  const listening = { verb: "GET", json: undefined, start: 2, end: wire.length, status: 200, body: "" };
  wire.forEach(({ from, json }, index) => {
    const call = calls.find(({ end }) => end === index) ?? calls.find(({ start, end }) => start < index && index < end);
    if (from === "server") (call ?? listening).body += `event: message\ndata: ${json}\n\n`;
  });
  return [...calls, ...(listening.body ? [listening] : [])].map(({ start, end, ...call }) => ({
    ...call,
    at: iso(start),
    duration: (end - start) * 10,
  }));
}

export const FORMATS: Record<string, (wire: Sent[]) => string> = {
  "VS Code": (wire) =>
    wire
      .map(({ from, json }, index) => {
        const arrow = from === "client" ? "editor -> server" : "server -> editor";
        return `${iso(index).replace("T", " ").slice(0, -1)} [debug] [${arrow}] ${json}\n`;
      })
      .join(""),
  "Claude Desktop": (wire) =>
    wire
      .map(
        ({ from, json }, i) => `${iso(i)} [info] [my pantry] Message from ${from}: ${json} { metadata: undefined }\n`,
      )
      .join(""),
  "Inspector protocol": (wire) => {
    const answered = answers(wire);
    const nested = new Set(answered.values());
    const entries = wire.flatMap(({ from, json }, index) => {
      const end = answered.get(index);
      const reply = end && { response: JSON.parse(wire[end]!.json), duration: (end - index) * 10 };
      const entry = {
        timestamp: iso(index),
        direction: "request",
        origin: from,
        message: JSON.parse(json),
        ...(reply || {}),
      };
      return nested.has(index) ? [] : entry;
    });
    return pretty(entries);
  },
  MCPJam: (wire) =>
    pretty(
      wire
        .map(({ from, json }, index) => ({
          timestamp: iso(index),
          source: "mcp-server",
          serverId: "pantry",
          direction: from === "client" ? "SEND" : "RECEIVE",
          payload: JSON.parse(json),
        }))
        .reverse(),
    ),
  mcpsnoop: (wire) =>
    wire
      .map(({ from, json }, i) => {
        const direction = from === "client" ? "c2s" : "s2c";
        return `{"session_id":"s","server_label":"pantry","seq":${i + 1},"ts":"${iso(i)}","direction":"${direction}","transport":"stdio","raw":${json}}\n`;
      })
      .join(""),
  "Inspector network": (wire) =>
    pretty(
      posts(wire).map(({ verb, json, at, duration, status, body }) => ({
        timestamp: at,
        method: verb,
        url: "https://pantry.example/mcp",
        requestHeaders: { accept: ACCEPT },
        requestBody: json,
        responseStatus: status,
        responseBody: body,
        duration,
      })),
    ),
  HAR: (wire) => {
    const entries = posts(wire).map(({ verb, json, at, duration, status, body }) => ({
      startedDateTime: at,
      time: duration,
      request: {
        method: verb,
        url: "https://pantry.example/mcp",
        headers: [{ name: "Accept", value: ACCEPT }],
        postData: { text: json },
      },
      response: { status, headers: [], content: { text: body } },
    }));
    return pretty({ log: { version: "1.2", entries } });
  },
};
