import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { serverThat } from "./sdk-behaviours.mjs";

const [behaviour, callsFile] = process.argv.slice(2);

// It outlasts both the end of its input and SIGTERM, but not the test run.
if (behaviour === "hangs") {
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 120_000);
}

serveStdio(() => serverThat(behaviour, callsFile), { legacy: behaviour === "modern-only" ? "reject" : "serve" });
