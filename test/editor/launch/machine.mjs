import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = path.resolve(fileURLToPath(import.meta.url), "../../../..");

/** Editors are large, so every checkout on the machine shares one copy. */
export const DOWNLOADS = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "mcp-roundtrip");

export function findOnPath(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => existsSync(file));
}

/** Runs a program to its end and returns what it printed. A failure throws, with all of its output. */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { encoding: "utf8", maxBuffer: Infinity, ...options });
  if (result.status === 0) return result.stdout;
  const output = result.error?.message ?? result.stdout + result.stderr;
  throw new Error(`${[program, ...args].join(" ")} failed:\n${output}`);
}

/** Only root can, as on a build machine. Anyone else is told what is `missing`. */
export function installFromDebian(packages, missing) {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get"))
    throw new Error(`${missing} On Debian: apt-get install ${packages.join(" ")}`);
  console.log(`Installing ${packages.join(" and ")} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update"], { env });
  run("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], { env });
}

export function makeTemporaryFolder() {
  return mkdtemp(path.join(realpathSync(tmpdir()), "mcp-roundtrip-"));
}

export function removeFolder(folder) {
  return rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
