import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";

/** Keeps chat, the welcome page, tips and prompts out of the way. */
const QUIET = {
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

export function settingsFile(profile) {
  return path.join(profile, "User", "settings.json");
}

export async function writeSettings(profile, settings = {}) {
  const file = settingsFile(profile);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, JSON.stringify({ ...QUIET, ...settings }, null, 2));
}
