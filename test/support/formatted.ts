import type { Format } from "../../src/cli/formats/format";
import type { CheckedFile } from "../../src/core";
import type { Language } from "../../src/core/base/text";

/** What `check` prints for one file. */
export function formatted(format: Format, file: CheckedFile, path = "a", language: Language = "en"): string {
  let output = "";
  const report = format((text) => (output += text), language);
  report.add(path, file);
  report.end();
  return output;
}
