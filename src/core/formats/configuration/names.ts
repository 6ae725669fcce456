import type { HostName } from "../../model/configuration";

const HOSTS_BY_PATH: readonly (readonly [RegExp, HostName])[] = [
  [/(^|\/)\.mcp\.json$/, "Claude Code"],
  [/(^|\/)claude_desktop_config\.json$/, "Claude Desktop"],
  [/(^|\/)\.github\/mcp\.json$/, "Copilot CLI"],
  [/(^|\/)\.cursor\/mcp\.json$/, "Cursor"],
  [/(^|\/)\.vs\/mcp\.json$/, "Visual Studio"],
  [/(^|\/)(\.vscode|User|User\/profiles\/[^/]+)\/mcp\.json$/, "VS Code"],
];

export function hostOfFile(name: string): HostName | undefined {
  const path = name.replaceAll("\\", "/");
  return HOSTS_BY_PATH.find(([pattern]) => pattern.test(path))?.[1];
}

/** The same names in a home folder are the user's private settings. */
export function isInProject(name: string): boolean {
  const folder = /^(|.*\/)(?:\.|\.(?:vscode|cursor|github)\/)mcp\.json$/.exec(name.replaceAll("\\", "/"))?.[1];
  return folder !== undefined && !/^(?:\/?[a-z]:)?\/(?:(?:Users|home)\/[^/]+|root)\/$/i.test(folder);
}
