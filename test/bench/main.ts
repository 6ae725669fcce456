// Usage: npm run bench -- [check] [traffic] [process] [features] [limits] [live] [page]
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { CheckedFile } from "../../src/core/checked-file";
import { check } from "../support/check";
import { conversation, pretty } from "./conversations";
import { features } from "./features";
import { limits } from "./limits";
import { peerFor } from "./peer";
import { CAPTURES, repeatedTraffic, TRAFFIC_FOLDER } from "./real-traffic";
import { medians, ms, table } from "./timing";

const ERAS = ["2025-11-25", "2026-07-28"] as const;
const SIZES = [10, 1000, 10_000, 100_000];
const schemaOf = (era) => `../shared/spec/${era}.schema.json`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e5 ? 2 : 1)} MB`;

async function warmChecks() {
  const row = table(
    "Full check, warm",
    "Revision",
    "Messages",
    "Size",
    "Errors",
    "`JSON.parse`",
    "MCP Roundtrip",
    "Peer",
    "Peer ÷ ours",
  );
  for (const era of ERAS) {
    const peer = peerFor(schemaOf(era));
    for (const size of SIZES) {
      for (const faultRate of [0, 0.02]) {
        const text = pretty(conversation(size, era, faultRate));
        const errors = check(text).findings.filter(({ severity }) => severity === "error").length;
        if (faultRate === 0 && errors > 0) throw new Error("The clean conversation has errors.");
        if (faultRate > 0 && errors === 0) continue;
        // The peer leaves so much garbage that whatever ran next would be charged for it.
        const [floor, ours] = await medians([
          () => JSON.parse(text),
          () => new CheckedFile(text, { name: "a.mcp.json" }).summary(),
        ]);
        const [theirs] = await medians([() => peer(text)]);
        gc();
        row(
          era,
          size.toLocaleString("en"),
          megabytes(Buffer.byteLength(text)),
          errors,
          ms(floor),
          ms(ours),
          ms(theirs),
          `${(theirs / ours).toFixed(1)}×`,
        );
      }
    }
  }
}

async function realTraffic() {
  if (!existsSync(TRAFFIC_FOLDER)) {
    console.log(`\nReal traffic is skipped, because there are no captures in ${TRAFFIC_FOLDER}.`);
    return;
  }
  const row = table("Real traffic, warm", "Capture", "Messages", "Size", "`JSON.parse`", "Check", "Ratio", "Report");
  for (const capture of CAPTURES) {
    const messages = repeatedTraffic(capture, 10_000);
    const [text, asArray] = [messages.map((message) => JSON.stringify(message)).join("\n"), JSON.stringify(messages)];
    const checked = () => new CheckedFile(text, { name: "a.mcp.jsonl" });
    if (checked().summary().errorCount > 0) throw new Error(`Repeating ${capture} has given it errors.`);
    const [floor, ours, report] = await medians([
      () => JSON.parse(asArray),
      () => checked().summary(),
      () => checked().report("en"),
    ]);
    const [count, size] = [messages.length.toLocaleString("en"), megabytes(Buffer.byteLength(text))];
    row(capture, count, size, ms(floor), ms(ours), `${(ours / floor).toFixed(1)}×`, ms(report));
  }
}

/** Gives the path of the command, as a user gets it. */
function installFromTarball(folder) {
  const tarball = execSync(`npm pack --silent --pack-destination "${folder}"`, { encoding: "utf8" }).trim();
  execSync(`npm install --prefix . --offline --no-audit --no-fund ./${tarball}`, { cwd: folder });
  return path.join(folder, "node_modules/mcp-roundtrip/dist/cli.js");
}

async function processes() {
  const folder = mkdtempSync(path.join(tmpdir(), "bench-"));
  const peakHook = path.join(folder, "peak.js");
  writeFileSync(peakHook, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS * 1024));');
  const node = (...args) => spawnSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
  const cli = installFromTarball(folder);
  const row = table("Whole process", "Input", "`check`", "Peak memory", "Compared with", "Its time");
  const compare = async (input, file, other, otherArgs, ...options) => {
    const args = [cli, "check", file, ...options];
    const [ours, theirs] = await medians([() => node(...args), () => node(...otherArgs)], 4000);
    row(input, ms(ours), megabytes(Number(node("-r", peakHook, ...args).stderr)), other, ms(theirs));
  };
  const write = (size, faultRate) => {
    const file = path.join(folder, `${size}-${faultRate}.mcp.json`);
    writeFileSync(file, pretty(conversation(size, ERAS[0], faultRate)));
    return file;
  };
  const [middling, large, wrong] = [write(10_000, 0), write(100_000, 0), write(10_000, 1)];
  const peerOn = (file) => [path.join(__dirname, "peer-process.js"), schemaOf(ERAS[0]), file];
  await compare("The lesson's file", "fixtures/lesson/round-4-document.mcp.json", "`node -e 0`", ["-e", "0"]);
  await compare("10,000 messages", middling, "the peer", peerOn(middling));
  await compare("10,000 messages, JSON output", middling, "the peer", peerOn(middling), "--format", "json");
  await compare("10,000 messages, all wrong", wrong, "the peer", peerOn(wrong));
  await compare("100,000 messages", large, "10,000 messages", [cli, "check", middling]);
  rmSync(folder, { recursive: true });
}

const PARTS = {
  check: warmChecks,
  traffic: realTraffic,
  process: processes,
  features,
  limits,
  page: () => console.log(`\n### The web page\n\n${execFileSync(process.execPath, ["test/bench/page.mjs"])}`),
  live: () => console.log(`\n### Live Servers\n\n${execFileSync(process.execPath, ["test/bench/live.mjs"])}`),
};

async function main(names) {
  // Loading extra certificates triples Node's start-up, which would flatter every comparison with it.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const parts = names.length > 0 ? names : Object.keys(PARTS);
  if (parts.some((name) => name === "check" || name === "process") && !existsSync(schemaOf(ERAS[0])))
    throw new Error("The peer needs the official schemas in ../shared/spec.");
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
  for (const name of parts) await PARTS[name]();
}

void main(process.argv.slice(2));
