import { McpServer } from "@modelcontextprotocol/server";
import { appendFileSync } from "node:fs";
import * as z from "zod";

const said = (text) => ({ content: [{ type: "text", text }] });

const BEHAVIOURS = {
  answers: () => said("D2：最多同时借两件器材。"),
  changed: () => said("WRONG"),
  large: () => ({ content: [{ type: "image", mimeType: "image/png", data: "QUJD".repeat(2_500_000) }] }),
  chatters: () => {
    console.log("Looking it up");
    return said("D2：…");
  },
  asks: async (context) => {
    await context.mcpReq.send({ method: "ping" });
    const question = context.mcpReq.send({ method: "example/question" }, z.object({ word: z.string() }));
    const { word, code } = await question.catch((error) => error);
    return said(`D2: ${word ?? code}`);
  },
  // Over HTTP, this travels on the stream that the Client opens with GET.
  "asks-aside": async (_, { server }) => {
    const { word } = await server.request({ method: "example/question" }, z.object({ word: z.string() }));
    return said(`D2: ${word}`);
  },
  "ends-its-stream": async (context) => {
    context.http.closeSSE();
    await new Promise((resolve) => setTimeout(resolve, 50));
    return said("D2: after the pause");
  },
  "repeats-its-key": (context) => said(`D2: ${context.http.req.headers.get("x-team")}`),
  hangs: () => new Promise(() => {}),
  dies: () => {
    console.error("Cannot reach the database with password=hunter2");
    process.exit(3);
  },
};

/** A small Server on the official SDK whose one tool behaves, or misbehaves, in the way named. */
export function serverThat(behaviour, callsFile) {
  const server = new McpServer({ name: "test-server", version: "4.5.6" });
  const doc_id = z.string().meta({ "x-mcp-header": "Document" });
  server.registerTool("lookup_rule", { inputSchema: z.object({ doc_id }) }, (_, context) => {
    if (callsFile) appendFileSync(callsFile, `${process.pid}\n`);
    return BEHAVIOURS[behaviour](context, server);
  });
  return server;
}
