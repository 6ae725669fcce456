import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { findOnPath, installFromDebian } from "./machine.mjs";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** Opens the window in which code-server is shown. The folder `profile` keeps the editor's state between launches. */
export async function openBrowser(profile) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: provideChromium(),
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    permissions: ["clipboard-read", "clipboard-write"],
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"],
  });
  context.setDefaultTimeout(60_000);
  context.setDefaultNavigationTimeout(120_000);
  return context.pages()[0];
}

export function provideChromium() {
  return findChromium() ?? installChromium();
}

function findChromium() {
  return (
    process.env.MCP_ROUNDTRIP_CHROMIUM ??
    findOnPath("chromium", "chromium-browser", "google-chrome") ??
    (existsSync(MAC_CHROME) ? MAC_CHROME : undefined)
  );
}

function installChromium() {
  installFromDebian(
    ["chromium", "fonts-noto-cjk"],
    "Chromium is missing. Install it, or set MCP_ROUNDTRIP_CHROMIUM to the path of Chromium, Chrome or Edge.",
  );
  return findChromium();
}
