// A Server whose price comes from price.txt, so that a test can change it. Each start leaves a line in starts.txt.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { appendFileSync, readFileSync } from "node:fs";
import * as z from "zod";

appendFileSync("starts.txt", `${process.env.SHOP_TOKEN}\n`);
const price = readFileSync("price.txt", "utf8");

serveStdio(() => {
  const server = new McpServer({ name: "shop", version: "1.2.0" }, { instructions: "Prices are in euros." });
  const inputSchema = z.object({
    item: z.enum(["tent", "stove"]).describe("What to rent."),
    period: z.object({ days: z.int().min(1).default(1) }).optional(),
  });
  const about = { description: "Gives the price of renting an item.", annotations: { readOnlyHint: true } };
  server.registerTool("quote_price", { ...about, inputSchema }, ({ item }) => ({
    content: [{ type: "text", text: `A ${item} costs ${price}.` }],
  }));
  return server;
});
