// How each Host fills in the `${…}` of its configuration.
import { basename, dirname, resolve, sep } from "node:path";
import type { ServerSettings } from "../core";

export interface Folders {
  /** The configuration's own path, if it has one. */
  readonly file?: string;
  /** The open folder that holds it. Without one, the file's place tells. */
  readonly workspaceFolder?: string;
  readonly home: string;
}

/** What one `${…}` means. `foreign`: the Host leaves it as text. `editor-only`: only a running Host knows its value. */
export type Variable = { readonly written: string } & (
  | { readonly kind: "environment"; readonly name: string; readonly fallback?: string }
  | { readonly kind: "input"; readonly name: string }
  | { readonly kind: "place"; readonly value: string }
  | { readonly kind: "foreign" | "editor-only" }
);

export const VARIABLE_IN_TEXT = /\$\{[^{}]+\}/g;

type Host = ServerSettings["host"];

/** Where the Host is not known, every form counts. */
const takesEditorForms = (host: Host): boolean => [undefined, "VS Code", "Visual Studio", "Cursor"].includes(host);
const takesShellForms = (host: Host): boolean => [undefined, "Claude Code", "Copilot CLI"].includes(host);

const KNOWN_TO_EDITOR =
  /^(?:config|command|workspaceFolder|extensionInstallFolder):|^(?:file|relativeFile|lineNumber|selectedText|execPath)/;

export function variableOf(written: string, host: Host, folders: Folders): Variable {
  const inside = written.slice(2, -1);
  const folder = projectFolderOf(host, folders);
  if (takesEditorForms(host)) {
    const [, prefix, name = ""] = /^(env|input):(.+)$/.exec(inside) ?? [];
    if (prefix) return { written, kind: prefix === "env" ? "environment" : "input", name };
    const value = new Map([
      ["workspaceFolder", folder],
      ["workspaceRoot", folder],
      ["cwd", folder],
      ["workspaceFolderBasename", basename(folder)],
      [`workspaceFolder:${basename(folder)}`, folder],
      ["userHome", folders.home],
      ["pathSeparator", sep],
      ["/", sep],
    ]).get(inside);
    if (value !== undefined) return { written, kind: "place", value };
    if (KNOWN_TO_EDITOR.test(inside)) return { written, kind: "editor-only" };
  }
  if (takesShellForms(host)) {
    const [, name, fallback] = /^([A-Za-z_]\w*)(?::-(.*))?$/s.exec(inside) ?? [];
    if (name === "CLAUDE_PLUGIN_ROOT" || name === "CLAUDE_PROJECT_DIR")
      return { written, kind: "place", value: folder };
    if (name) return { written, kind: "environment", name, fallback };
    if (inside.startsWith("user_config.")) return { written, kind: "input", name: inside };
  }
  return { written, kind: "foreign" };
}

/** A variable or its name as it may be shown, since its default may be a secret. */
export function withoutDefault(written: string): string {
  return written.replace(/:[-=+?][^}]*/, "");
}

/** The folder in which the Host starts its Servers. */
export function projectFolderOf(host: Host, { file, workspaceFolder, home }: Folders): string {
  // These are a user's own settings, which belong to no project.
  if (host === "Claude Desktop") return home;
  if (file === undefined || /[\\/]User[\\/](?:profiles[\\/][^\\/]+[\\/])?mcp\.json$/.test(file))
    return workspaceFolder ?? home;
  const folder = dirname(resolve(file));
  return /^\.(?:vscode|cursor|github|vs)$/.test(basename(folder)) ? dirname(folder) : folder;
}
