import type { CheckedFile, FindingView } from "../../core";
import type { Language } from "../../core/base/text";
import type { Write } from "../chunks";

/** Writes a report as its files come, so that only one file, and never the whole report, is in the heap. */
export type Format = (write: Write, language: Language) => ReportWriter;

export interface ReportWriter {
  add(path: string, file: CheckedFile): void;
  /** Only called once a file was added. */
  end(): void;
}

/** One at a time, since a long file may have a million. */
export function* findingsOf(file: CheckedFile): Generator<FindingView> {
  for (let index = 0; index < file.summary().findingCount; index++) yield file.finding(index);
}
