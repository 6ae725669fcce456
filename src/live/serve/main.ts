// The entry of dist/serve.js. The command line calls it in its own process; the editor starts it as a program.

import { createMcpHandler, type McpServerFactory } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { readFileSync } from "node:fs";
import { listenOnLoopback } from "../loopback";
import { exactInput, exactOutput } from "./exact-streams";
import { relay } from "./http";
import { identityOf } from "./identity";
import { Replay } from "./replay";
import { ReplayServer } from "./server";
import type { Served } from "./source";

/** Serves until stdin closes. The Client's first message decides the revision. */
export function overStdio(served: Served): void {
  const replay = new Replay(served);
  const identity = identityOf(served.sources, replay);
  const [input, output] = [process.stdin.pipe(exactInput()), exactOutput()];
  // The SDK pauses its input when it closes, and the process should then end.
  input.once("pause", () => process.stdin.destroy());
  // The SDK closes the connection when its output fails.
  output.pipe(process.stdout).on("error", (error: Error) => output.destroy(error));
  const transport = new StdioServerTransport(input, output);
  serveStdio(({ era }) => new ReplayServer(replay, identity, era), { transport });
}

/** Gives the URL, and serves until the process ends. */
export async function overHttp(served: Served, port: number): Promise<string> {
  const replay = new Replay(served);
  const identity = identityOf(served.sources, replay);
  // No session ties requests together here, so a Client that connects is taken to begin a new run.
  const serverFor: McpServerFactory = ({ era, requestInfo }) => {
    if (requestInfo?.headers.get("mcp-method") === "server/discover") replay.rewind();
    return Object.assign(new ReplayServer(replay, identity, era), { oninitialized: () => replay.rewind() });
  };
  const { fetch } = createMcpHandler(serverFor);
  const { origin } = await listenOnLoopback(port, (request, response) => void relay(fetch, request, response));
  return `${origin}/mcp`;
}

if (require.main === module) overStdio(JSON.parse(readFileSync(process.argv[2] ?? "", "utf8")) as Served);
