import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { existsSync } from "node:fs";
import { DOWNLOADS } from "./machine.mjs";

// These are the programs themselves. The `code` on PATH is a launcher that returns at once, with no test result.
const INSTALLED = [
  "/Applications/Visual Studio Code.app/Contents/MacOS/Code",
  "/Applications/Visual Studio Code.app/Contents/MacOS/Electron",
  `${process.env.LOCALAPPDATA}/Programs/Microsoft VS Code/Code.exe`,
  `${process.env.ProgramFiles}/Microsoft VS Code/Code.exe`,
  "/usr/share/code/code",
  "/opt/visual-studio-code/code",
  "/snap/code/current/usr/share/code/code",
];

/** The path of desktop VS Code, installed or downloaded, or undefined where code-server is to be used. */
export async function findDesktop() {
  const choice = process.env.MCP_ROUNDTRIP_EDITOR;
  if (choice === "code-server") return undefined;
  if (choice && !existsSync(choice)) {
    throw new Error(`MCP_ROUNDTRIP_EDITOR must be "code-server" or the path of desktop VS Code, but is "${choice}".`);
  }
  if (choice) return choice;
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  return INSTALLED.find((program) => existsSync(program)) ?? download();
}

async function download() {
  try {
    return await downloadAndUnzipVSCode({ version: "stable", cachePath: DOWNLOADS, timeout: 5_000 });
  } catch {
    console.log("Desktop VS Code is not installed and could not be downloaded, so code-server takes its place.");
    return undefined;
  }
}
