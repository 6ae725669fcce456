import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { DOWNLOADS, findOnPath, ROOT, run } from "./machine.mjs";

const VERSION = "4.114.0";
const HOME = path.join(DOWNLOADS, `code-server-${VERSION}`);
const START_TIMEOUT = 120_000;

// Descriptor 3 is a pipe from this process. It closes however we end, and takes the server's process group with it.
const TETHER = '(cat <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

/** Starts code-server on loopback, on a free port unless one is given. */
export async function startCodeServer({ profile, extensions, trusted, password, port = 0 }) {
  const { command, env } = invocation(profile, extensions, [
    `--bind-addr=127.0.0.1:${port}`,
    `--auth=${password ? "password" : "none"}`,
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
    "--ignore-last-opened",
    ...(trusted ? ["--disable-workspace-trust"] : []),
  ]);
  const server = spawn("sh", ["-c", TETHER, "sh", ...command], {
    env: { ...env, PASSWORD: password, HASHED_PASSWORD: undefined, PORT: undefined, CODE_SERVER_HOST: undefined },
    detached: true,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const exited = once(server, "exit");
  const stop = async () => {
    server.stdio[3].destroy();
    await exited;
  };
  try {
    return { port: await listeningPort(server), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The address of an editor window. `paths` maps options such as `openFile` to files on this machine. */
export function windowUrl(port, folder, paths = {}) {
  const host = `localhost:${port}`;
  const payload = Object.entries(paths).map(([option, file]) => [
    option,
    `vscode-remote://${host}${pathToFileURL(file).pathname}`,
  ]);
  const query = new URLSearchParams(folder ? { folder } : { ew: "true" });
  if (payload.length > 0) query.set("payload", JSON.stringify(payload));
  return `http://${host}/?${query}`;
}

/** Builds and packages the VSIX, and makes it the only extension in `extensions`. */
export function installExtension({ profile, extensions }) {
  const vsix = path.join(profile, "extension.vsix");
  mkdirSync(profile, { recursive: true });
  rmSync(extensions, { recursive: true, force: true });
  run("npm", ["run", "package", "--", "--out", vsix], { cwd: ROOT });
  const { command, env } = invocation(profile, extensions, [`--install-extension=${vsix}`]);
  run(command[0], command.slice(1), { env });
}

// The package's own launcher splits paths at spaces, so its Node is called directly.
function invocation(profile, extensions, options) {
  if (!existsSync(HOME)) install();
  return {
    command: [
      path.join(HOME, "bin/node"),
      path.join(HOME, "share/code-server/out/node/entry.js"),
      `--config=${path.join(profile, "config.yaml")}`,
      `--user-data-dir=${profile}`,
      `--extensions-dir=${extensions}`,
      ...options,
    ],
    // Inside an editor's terminal, VSCODE_IPC_HOOK_CLI would hand the command to that editor.
    env: { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: profile, VSCODE_IPC_HOOK_CLI: undefined },
  };
}

function install() {
  if (process.platform === "win32") throw new Error("code-server does not run on Windows. Run this command in WSL.");
  const micromamba = process.env.MAMBA_EXE ?? findOnPath("micromamba");
  if (!micromamba) {
    throw new Error(
      `code-server ${VERSION} is missing, and so is micromamba, which installs it from conda-forge. ` +
        "Put micromamba on PATH and run this command again.",
    );
  }
  console.log(`Installing code-server ${VERSION} into ${DOWNLOADS}`);
  // The link appears only when the installation is whole, so an interrupted or simultaneous run does no harm.
  const prefix = `${HOME}-${randomUUID()}`;
  try {
    run(micromamba, ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", `code-server=${VERSION}`]);
    symlinkSync(prefix, HOME);
  } catch (error) {
    rmSync(prefix, { recursive: true, force: true });
    if (!existsSync(HOME)) throw error;
  }
}

function listeningPort(server) {
  return new Promise((resolve, reject) => {
    let output = "";
    const fail = (reason) => reject(new Error(`code-server ${reason}:\n${output}`));
    const read = (chunk) => {
      output = (output + chunk).slice(-10_000);
      const port = /listening on http:\/\/127\.0\.0\.1:(\d+)\//.exec(output)?.[1];
      if (port) resolve(Number(port));
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("exit", () => fail("ended before it listened"));
    setTimeout(fail, START_TIMEOUT, "did not start in time").unref();
  });
}
