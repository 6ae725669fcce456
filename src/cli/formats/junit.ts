import { evidenceSentence, SEVERITY_WORDS, type CheckedFile } from "../../core";
import { shorten, type Language } from "../../core/base/text";
import { findingsOf, type Format } from "./format";
import { junitCase, writeSuite, type TestCase } from "./junit-xml";
import { totalLines } from "./text";
import { troubleLines } from "./troubles";

/** One test case a file. */
export const junit: Format = (write, language) => {
  const cases: TestCase[] = [];
  return {
    add: (path, file) => void cases.push(caseOf(path, file, language)),
    end: () => writeSuite(write, cases),
  };
};

/** A file with nothing to check is skipped, never passed. */
function caseOf(path: string, file: CheckedFile, language: Language): TestCase {
  const [name, summary] = [shorten(path, 500), file.summary()];
  function* listed(wantsErrors: boolean): Generator<string> {
    if (summary.errorCount === (wantsErrors ? 0 : summary.findingCount)) return;
    for (const { rule, severity, message, line, column } of findingsOf(file))
      if ((severity === "error") === wantsErrors)
        yield `${name}:${line}:${column} ${SEVERITY_WORDS[severity][language]} ${rule}: ${message[language]}`;
  }
  function* output(): Generator<string> {
    yield* [evidenceSentence(file.facts().evidence)[language], summary.text[language]];
    yield* [...troubleLines(path, file, language), ...totalLines(summary, language)];
    yield* listed(false);
  }
  return junitCase({
    name,
    status: summary.errorCount > 0 ? "failed" : file.coverage() === "checked" ? "passed" : "skipped",
    message: summary.text[language],
    failure: { type: file.findings({}, 1)[0]?.rule, lines: listed(true) },
    output: output(),
  });
}
