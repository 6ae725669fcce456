// Usage: npm run test:host -- [part of a file name…] [--grep pattern] [--bench]
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { mkdir, mkdtemp, readdir } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import { openBrowser } from "../launch/browser.mjs";
import { startCodeServer, windowUrl } from "../launch/code-server.mjs";
import { findDesktop } from "../launch/desktop.mjs";
import { makeTemporaryFolder, removeFolder, ROOT } from "../launch/machine.mjs";
import { writeSettings } from "../launch/settings.mjs";

const SOURCES = path.join(ROOT, "test/editor/host");
const SILENCE_TIMEOUT = 180_000;
const START_UP_CHATTER = /connection token|Creating a socket|grace time|Service Worker|builtin extensions/;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: "string" }, bench: { type: "boolean" } },
});
const tests = await findTests(positionals);

const temporary = await makeTemporaryFolder();
const profile = path.join(temporary, "profile");
const extensions = path.join(temporary, "extensions");
const workspace = path.join(temporary, "workspace");
// Inside the project, the bundles find mocha and receive the same `vscode` object as the extension.
await mkdir(path.join(ROOT, ".cache"), { recursive: true });
const bundles = await mkdtemp(path.join(ROOT, ".cache", "host-"));
const suite = path.join(bundles, "suite.js");

try {
  await Promise.all([mkdir(workspace), writeSettings(profile, { "files.autoSave": "off" }), bundle()]);
  const desktop = await findDesktop();
  await (desktop ? runInDesktop(desktop) : runInCodeServer());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await Promise.all([removeFolder(temporary), removeFolder(bundles)]);
}

async function findTests(filters) {
  const all = (await readdir(SOURCES)).filter((name) => name.endsWith(values.bench ? ".bench.ts" : ".test.ts"));
  if (filters.length === 0) return all;
  return all.filter((name) => filters.some((filter) => name.includes(path.basename(filter))));
}

function bundle() {
  const files = tests.map((name) => path.join(bundles, name.replace(/\.ts$/, ".js")));
  return build({
    entryPoints: ["suite.ts", ...tests].map((name) => path.join(SOURCES, name)),
    outdir: bundles,
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    external: ["vscode", "mocha"],
    define: { SELECTION: JSON.stringify({ files, grep: values.grep }) },
  });
}

function runInDesktop(desktop) {
  return runTests({
    vscodeExecutablePath: desktop,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: suite,
    extensionTestsEnv: { ELECTRON_RUN_AS_NODE: undefined },
    launchArgs: [workspace, `--user-data-dir=${profile}`, `--extensions-dir=${extensions}`],
  });
}

async function runInCodeServer() {
  const server = await startCodeServer({ profile, extensions, trusted: true });
  let page;
  try {
    page = await openBrowser(path.join(temporary, "browser"));
    const url = windowUrl(server.port, workspace, { extensionDevelopmentPath: ROOT, extensionTestsPath: suite });
    if ((await exitCodeOf(page, url)) !== 0) throw new Error("The extension-host tests failed.");
  } finally {
    await page?.context().close();
    await server.stop();
  }
}

// The workbench calls these two functions with the extension host's output and with the suite's result.
function exitCodeOf(page, url) {
  return new Promise((resolve, reject) => {
    const silence = setTimeout(() => reject(new Error("The editor stopped answering.")), SILENCE_TIMEOUT).unref();
    const log = (_level, parts) => {
      silence.refresh();
      if (!START_UP_CHATTER.test(parts[0])) console.log(...parts);
    };
    Promise.all([page.exposeFunction("codeAutomationLog", log), page.exposeFunction("codeAutomationExit", resolve)])
      .then(() => page.goto(url))
      .catch(reject);
  });
}
