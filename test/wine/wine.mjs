import { spawnSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import {
  DOWNLOADS,
  findOnPath,
  installFromDebian,
  makeTemporaryFolder,
  removeFolder,
  run,
} from "../editor/launch/machine.mjs";

const NODE = path.join(DOWNLOADS, "windows-node-22");

/** Wine shows the whole file system as drive Z. */
export const onWindows = (unixPath) => `Z:${unixPath.replaceAll("/", "\\")}`;

/** A fresh Wine with Windows' own Node. `work` is its current folder, and is on PATH. `stick` is the root of drive U. */
export async function startWine() {
  if (!findOnPath("wine")) installFromDebian(["wine", "wine64"], "Wine is missing.");
  const folder = await makeTemporaryFolder();
  if (!existsSync(NODE)) installNode();
  const [work, stick, prefix] = ["work 课", "stick", "prefix"].map((name) => path.join(folder, name));
  for (const each of [work, stick]) mkdirSync(each);
  const env = {
    ...process.env,
    LC_ALL: "C.UTF-8",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    // Otherwise a new prefix offers to download .NET and a browser engine.
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    WINEPATH: [NODE, work].map(onWindows).join(";"),
    // Under Wine a hidden Node aborts when it asks for its console's title.
    NODE_OPTIONS: "--title=node",
  };
  run("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore" });
  symlinkSync(stick, path.join(prefix, "dosdevices", "u:"));

  /** Windows' Node cannot use a Unix pipe, so its three streams are files. */
  function node(args, input = "") {
    const files = ["in", "out", "err"].map((name) => path.join(folder, name));
    writeFileSync(files[0], input);
    const stdio = files.map((file, index) => openSync(file, index === 0 ? "r" : "w"));
    const { status } = spawnSync("wine", [path.join(NODE, "node.exe"), ...args], {
      env,
      cwd: work,
      stdio,
      timeout: 100_000,
    });
    stdio.forEach((descriptor) => closeSync(descriptor));
    return { status, stdout: readFileSync(files[1], "utf8"), stderr: readFileSync(files[2], "utf8") };
  }

  async function stop() {
    spawnSync("wineserver", ["--kill"], { env });
    await removeFolder(folder);
  }
  return { work, stick, node, stop };
}

function installNode() {
  if (!findOnPath("micromamba")) throw new Error("micromamba is missing. It fetches Windows' Node from conda-forge.");
  console.log("Installing Node for Windows from conda-forge");
  // An install that is cut short must not pass for a whole one.
  const partial = `${NODE}.${process.pid}`;
  run("micromamba", [
    "create",
    "--yes",
    "--prefix",
    partial,
    "--channel",
    "conda-forge",
    "--platform",
    "win-64",
    "nodejs=22",
  ]);
  renameSync(partial, NODE);
}
