import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import path from "node:path";
import type { FrameLocator, Page } from "playwright-core";
import { inject } from "vitest";
import { eventually } from "../eventually";
import { openBrowser } from "../launch/browser.mjs";
import { startCodeServer, windowUrl } from "../launch/code-server.mjs";
import { ROOT } from "../launch/machine.mjs";
import { writeSettings } from "../launch/settings.mjs";

export { eventually };

export const THEMES = {
  light: { id: "Light Modern", className: "vs" },
  dark: { id: "Dark Modern", className: "vs-dark" },
  "high contrast": { id: "Default High Contrast", className: "hc-black" },
  "high contrast light": { id: "Default High Contrast Light", className: "hc-light" },
};

export interface EditorOptions {
  /** What the workspace holds, by relative path. */
  files?: Record<string, string | Uint8Array>;
  settings?: Record<string, unknown>;
  /** False gives Restricted Mode. */
  trusted?: boolean;
  /** False gives a window with no folder open; the files are still written. */
  folder?: boolean;
  theme?: keyof typeof THEMES;
}

const TEST_SETTINGS = {
  // A browser saves by itself, which the desktop does not.
  "files.autoSave": "off",
  // Restricted Mode covers a window with no folder too.
  "security.workspace.trust.emptyWindow": false,
};

/** Starts code-server with the installed VSIX, in a workspace and a profile of its own. */
export async function startEditor({ files = {}, settings, ...options }: EditorOptions = {}): Promise<Editor> {
  const home = await mkdtemp(path.join(inject("installation").temporary, "editor-"));
  const editor = new Editor(home, { trusted: true, folder: true, theme: "light", ...options });
  await mkdir(editor.workspace);
  await writeSettings(editor.profile, { ...TEST_SETTINGS, ...settings });
  for (const [name, content] of Object.entries(files)) await editor.writeFile(name, content);
  try {
    await editor.launch();
  } catch (error) {
    await editor.close();
    throw error;
  }
  return editor;
}

export class Editor {
  /** The window. A restart replaces it. */
  page!: Page;
  readonly workspace: string;
  readonly profile: string;
  private server?: { port: number; stop(): Promise<void> };
  private readonly changedSettings: Record<string, unknown> = {};
  private settingsRevision = 0;

  constructor(
    private readonly home: string,
    private readonly options: Required<Omit<EditorOptions, "files" | "settings">>,
  ) {
    this.workspace = path.join(home, "workspace");
    this.profile = path.join(home, "profile");
  }

  async launch(): Promise<void> {
    const { trusted, folder } = this.options;
    const { extensions } = inject("installation");
    await this.saveChangedSettings();
    // The browser keeps the editor's state by address, so a restart needs the same port.
    this.server = await startCodeServer({ profile: this.profile, extensions, trusted, port: this.server?.port });
    this.page = await openBrowser(path.join(this.home, "browser"));
    await this.page.goto(windowUrl(this.server.port, folder ? this.workspace : undefined));
    await this.ready();
  }

  writeFile(name: string, content: string | Uint8Array): Promise<void> {
    return write(path.join(this.workspace, name), content);
  }

  /** Runs a command by its whole title in the Command Palette, such as "View: Close All Editors". */
  runCommand(title: string): Promise<void> {
    return this.pick(`>${title}`, title);
  }

  /** Asks for a file of the workspace to be opened. */
  pickFile(name: string): Promise<void> {
    return this.pick(path.join(this.workspace, name), path.basename(name));
  }

  /** Opens a file of the workspace and waits until its text is drawn. */
  async openFile(name: string): Promise<void> {
    await this.pickFile(name);
    const uriEnding = JSON.stringify(encodeURI(`/${name}`));
    await this.page
      .locator(`.editor-group-container.active .monaco-editor[data-uri$=${uriEnding}] .view-line`)
      .first()
      .waitFor();
  }

  /** Opens the Testing view. What shows a run's results is set up some seconds after the window, so that is waited for. */
  async showTests(): Promise<void> {
    const isSetUp = () => performance.getEntriesByName("code/didCreateWorkbenchContributions/4").length > 0;
    await this.page.waitForFunction(isSetUp, undefined, { polling: 100 });
    await this.page.locator(".activitybar").getByLabel("Testing").first().click();
  }

  /** The page inside the visible webview. Its locators wait while the webview's service worker starts. */
  panel(): FrameLocator {
    return this.page.locator("iframe.webview.ready:visible").last().contentFrame().frameLocator("#active-frame");
  }

  /** Changes settings in the open window, and waits until it has read them. */
  async setSettings(settings: Record<string, unknown>): Promise<void> {
    Object.assign(this.changedSettings, settings);
    await this.saveChangedSettings();
    await this.ready();
  }

  setTheme(theme: keyof typeof THEMES): Promise<void> {
    this.options.theme = theme;
    return this.setSettings({});
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.runCommand("Developer: Reload Window")]);
    await this.ready();
  }

  /** Kills the server and its extension host without warning, then starts again with the same profile. */
  async restart(): Promise<void> {
    await this.close();
    await this.launch();
  }

  /** Saves the window as .cache/screenshots/NAME.png, and returns that path. */
  async screenshot(name: string): Promise<string> {
    const file = path.join(ROOT, ".cache", "screenshots", `${name}.png`);
    await this.page.screenshot({ path: file });
    return file;
  }

  async close(): Promise<void> {
    await this.server?.stop();
    await this.page?.context().close();
  }

  // The window gives no sign of having read its settings, so each revision also sets a colour that nothing here shows.
  private get marker(): string {
    return `#${String(this.settingsRevision).padStart(6, "0")}`;
  }

  // code-server reads the user's settings once, but watches the machine's, which take precedence.
  private saveChangedSettings(): Promise<void> {
    this.settingsRevision++;
    const settings = {
      ...this.changedSettings,
      "workbench.colorTheme": THEMES[this.options.theme].id,
      "workbench.colorCustomizations": { "debugIcon.stepBackForeground": this.marker },
    };
    return write(path.join(this.profile, "Machine", "settings.json"), JSON.stringify(settings));
  }

  private async ready(): Promise<void> {
    await this.page.waitForFunction(
      ([theme, marker]) => {
        const workbench = document.querySelector(`.monaco-workbench.${theme}:has(.statusbar-item)`);
        const colour =
          workbench && getComputedStyle(workbench).getPropertyValue("--vscode-debugIcon-stepBackForeground");
        return colour === marker && performance.getEntriesByName("code/didStartWorkbench").length > 0;
      },
      [THEMES[this.options.theme].className, this.marker],
      { polling: 100, timeout: 120_000 },
    );
    if (!this.options.trusted) await this.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
  }

  // The list is a snapshot and closes when anything takes the focus, so it is reopened until it offers the row.
  private async pick(query: string, label: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    const wholeLabel = new RegExp(`^${label.replace(/[^\w\s]/g, "\\$&")}$`);
    const row = widget.locator(".label-name").filter({ hasText: wholeLabel }).first();
    await eventually(async () => {
      if (await widget.isVisible()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await widget.locator("input[type=text]").fill(query, { timeout: 5_000 });
      await row.click({ timeout: 4_000 });
    }, 60_000);
    // Left where it was, the pointer would raise a tooltip.
    await this.page.mouse.move(0, 0);
  }
}

async function write(file: string, content: string | Uint8Array): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content);
}
