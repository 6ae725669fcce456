// Usage: npm run bench -- [check] [traffic] [process] [features] [limits] [live] [page]
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { CheckedFile } from "../../src/core/checked-file";
import { REVISIONS } from "../../src/core/protocol/revisions";
import { check } from "../support/check";
import { conversation, pretty } from "./conversations";
import { features } from "./features";
import { limits } from "./limits";
import { peerFor } from "./peer";
import { CAPTURES, repeatedTraffic, TRAFFIC_FOLDER } from "./real-traffic";
import { medians, ms, table } from "./timing";

/** Every revision is timed at 10,000 messages, and this one at other sizes too. */
const USUAL = "2025-11-25";
const CONVERSATIONS = [
  ...REVISIONS.map((revision) => [revision, 10_000, 0]),
  [USUAL, 10_000, 0.02],
  ...[10, 1000, 100_000].map((size) => [USUAL, size, 0]),
];
const times = (ratio) => `${ratio.toFixed(1)}×`;
const schemaOf = (revision) => `../shared/spec/${revision}.schema.json`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e5 ? 2 : 1)} MB`;

async function warmChecks() {
  const row = table(
    "Full check, warm",
    "Revision",
    "Messages",
    "Size",
    "Errors",
    "`JSON.parse`",
    "Check",
    "Ratio",
    "Peer",
    "Peer ÷ check",
  );
  for (const [revision, size, faultRate] of CONVERSATIONS) {
    const peer = peerFor(schemaOf(revision));
    const text = pretty(conversation(size, revision, faultRate));
    const errors = check(text).findings.filter(({ severity }) => severity === "error").length;
    if (faultRate === 0 && errors > 0) throw new Error("The clean conversation has errors.");
    // The peer leaves so much garbage that whatever ran next would be charged for it.
    const [floor, ours] = await medians([
      () => JSON.parse(text),
      () => new CheckedFile(text, { name: "a.mcp.json" }).summary(),
    ]);
    const [theirs] = await medians([() => peer(text)]);
    gc();
    const input = [revision, size.toLocaleString("en"), megabytes(Buffer.byteLength(text)), errors];
    row(...input, ms(floor), ms(ours), times(ours / floor), ms(theirs), times(theirs / ours));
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
    row(capture, count, size, ms(floor), ms(ours), times(ours / floor), ms(report));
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
  // A worker thread runs the hook too, so the last line counts.
  writeFileSync(peakHook, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS * 1024));');
  const node = (...args) => spawnSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
  const cli = installFromTarball(folder);
  const row = table("Whole process", "Input", "`check`", "Peak memory", "Compared with", "Its time", "Ratio");
  const compare = async (input, file, other, otherArgs, ...options) => {
    const args = [cli, "check", file, ...options];
    const [ours, theirs] = await medians([() => node(...args), () => node(...otherArgs)], 12_000);
    const peak = Number(/\d+\s*$/.exec(node("-r", peakHook, ...args).stderr.toString()));
    const ratio = other === "the peer" ? theirs / ours : ours / theirs;
    row(input, ms(ours), megabytes(peak), other, ms(theirs), times(ratio));
  };
  const write = (revision, size, faultRate = 0) => {
    const file = path.join(folder, `${revision}-${size}-${faultRate}.mcp.json`);
    writeFileSync(file, pretty(conversation(size, revision, faultRate)));
    return file;
  };
  const withPeer = (input, revision, file, ...options) =>
    compare(input, file, "the peer", [path.join(__dirname, "peer-process.js"), schemaOf(revision), file], ...options);
  await compare("The lesson's file", "fixtures/lesson/round-4-document.mcp.json", "`node -e 0`", ["-e", "0"]);
  for (const revision of REVISIONS) {
    const file = write(revision, 10_000);
    await withPeer(`10,000 messages, ${revision}`, revision, file);
    await withPeer("The same, as JSON", revision, file, "--format", "json");
  }
  await withPeer("10,000 messages, all wrong", USUAL, write(USUAL, 10_000, 1));
  await compare("100,000 messages", write(USUAL, 100_000), "10,000 messages", [cli, "check", write(USUAL, 10_000)]);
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
  if (parts.some((name) => name === "check" || name === "process") && !existsSync(schemaOf(USUAL)))
    throw new Error("The peer needs the official schemas in ../shared/spec.");
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
  for (const name of parts) await PARTS[name]();
}

void main(process.argv.slice(2));
