import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asString, type JsonObject } from "../core/base/json";
import type { Language } from "../core/base/text";
import type { Target } from "./target";
import type * as Bundle from "./serve/main";
import { servedFrom, type NamedFile } from "./serve/served-files";
import type { Served } from "./serve/source";

export interface ServeOptions {
  /** Of the practice material, and of the Server's own errors. */
  readonly language: Language;
  /** Served in place of the practice material. */
  readonly files?: readonly NamedFile[];
}

// This file runs from dist/, where the Server's bundle and the practice material are too.
const BUNDLE = join(__dirname, "serve.js");
const practicePath = (language: Language): string => join(__dirname, `practice-${language}.json`);

/** Our own Server as a stdio target. It runs nothing and contacts nothing, so it needs no confirmation. */
export function practiceServer({ language, files }: ServeOptions): Target {
  const material = files ? temporaryCopyOf(servedFrom(files, language)) : practicePath(language);
  // In an editor `process.execPath` is Electron, which the variable makes behave as Node. Node itself ignores it.
  return {
    command: process.execPath,
    args: [BUNDLE, material],
    env: { ELECTRON_RUN_AS_NODE: "1" },
    recordedAs: ["mcp-roundtrip", "serve"],
  };
}

/** The real response is compared with the fixed one, so it should be in the language of the fixture's `task`. */
export function practiceLanguage(fixture: JsonObject, otherwise: Language): Language {
  const task = asString(fixture.task);
  if (!task) return otherwise;
  return /\p{Script=Han}/u.test(task) ? "zh" : "en";
}

/** Serves in this process: over HTTP if there is a port, and then gives the URL; otherwise over stdio. */
export async function serve({ language, files }: ServeOptions, port?: number): Promise<string | undefined> {
  const served = files
    ? servedFrom(files, language)
    : (JSON.parse(readFileSync(practicePath(language), "utf8")) as Served);
  const bundle = createRequire(__filename)(BUNDLE) as typeof Bundle;
  if (port !== undefined) return bundle.overHttp(served, port);
  bundle.overStdio(served);
  return undefined;
}

let temporaryFolder: string | undefined;

/** The material is too large for a command line. It is already masked, and is removed when this process ends. */
function temporaryCopyOf(served: Served): string {
  if (temporaryFolder === undefined) {
    const folder = (temporaryFolder = mkdtempSync(join(tmpdir(), "mcp-roundtrip-")));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  }
  const json = JSON.stringify(served);
  const path = join(temporaryFolder, `${createHash("sha256").update(json).digest("hex").slice(0, 16)}.json`);
  writeFileSync(path, json);
  return path;
}
