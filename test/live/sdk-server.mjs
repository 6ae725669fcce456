import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { appendFileSync } from "node:fs";
import * as z from "zod";

const [behaviour, callsFile] = process.argv.slice(2);
const reply = (text) => ({ content: [{ type: "text", text }] });

const BEHAVIOURS = {
  answers: () => reply("D2：最多同时借两件器材。"),
  large: () => ({ content: [{ type: "image", mimeType: "image/png", data: "QUJD".repeat(2_500_000) }] }),
  chatters: () => {
    console.log("Looking it up");
    return reply("D2：…");
  },
  asks: async (context) => {
    await context.mcpReq.send({ method: "ping" });
    const refusal = await context.mcpReq.send({ method: "example/question" }, z.object({})).catch((error) => error);
    return reply(`D2: ${refusal.code}`);
  },
  hangs: () => new Promise(() => setInterval(() => {}, 1000)),
  dies: () => {
    console.error("Cannot reach the database with password=hunter2");
    process.exit(3);
  },
};

if (behaviour === "hangs") process.on("SIGTERM", () => {});

serveStdio(
  () => {
    const server = new McpServer({ name: "test-server", version: "4.5.6" });
    server.registerTool("lookup_rule", { inputSchema: z.object({ doc_id: z.string() }) }, (_, context) => {
      if (callsFile) appendFileSync(callsFile, `${process.pid}\n`);
      return BEHAVIOURS[behaviour](context);
    });
    return server;
  },
  { legacy: behaviour === "modern-only" ? "reject" : "serve" },
);
