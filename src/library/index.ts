// The build publishes this file's types beside those of the report. Of the core's types it may name only the report's.
import { getHeapStatistics } from "node:v8";
import type { Report } from "../core";
import { inspectLesson } from "../classroom/lesson-check/inspect-lesson";
import { CheckedFile } from "../core";
import { limitsFor } from "../core/base/limits";
import { readArguments } from "./arguments";

export type { Report, ReportedExchange, ReportedFinding } from "../core";

export interface CheckOptions {
  /** The file's name or path. It helps to tell what kind of text this is, as in `README.md`. No file is opened. */
  readonly name?: string;
  /** The language of the report's sentences. The default is `en`. */
  readonly language?: "en" | "zh-cn";
  /** Severities by rule name, as under `rules` in `mcp-roundtrip.json`. That file is not read. */
  readonly rules?: Readonly<Record<string, "error" | "warning" | "info" | "off">>;
}

/**
 * Checks one text: messages, a log, Markdown, a configuration or a lesson. Whatever is wrong with the text is in the report.
 *
 * @throws TypeError if the text is not a string, or an option is wrong.
 */
export function check(text: string, options: CheckOptions = {}): Report {
  const { name, language, severities } = readArguments(text, options);
  // The other half is for the text, the report and the caller's own data.
  const limits = limitsFor(getHeapStatistics().heap_size_limit / 2);
  // `readFileSync(path, "utf8")` keeps a file's BOM, which the command line does not count as a column.
  return new CheckedFile(text.replace(/^\uFEFF/, ""), { name, severities, inspectLesson, limits }).report(language);
}
