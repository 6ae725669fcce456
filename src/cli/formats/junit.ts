import { evidenceSentence, SEVERITY_WORDS, type FindingView } from "../../core";
import { shorten } from "../../core/base/text";

import type { Format } from "./format";
import { junitCase, junitSuite, type TestCase } from "./junit-xml";
import { totalLines } from "./text";
import { troubleLines } from "./troubles";

/** One test case a file. A file with nothing to check is skipped, never passed. */
export const junit: Format<TestCase> = {
  part(path, file, language) {
    const [findings, { evidence }] = [file.findings(), file.facts()];
    const name = shorten(path, 500);
    const listed = (some: readonly FindingView[]): string[] =>
      some.map(
        ({ rule, severity, message, line, column }) =>
          `${name}:${line}:${column} ${SEVERITY_WORDS[severity][language]} ${rule}: ${message[language]}`,
      );
    const errors = findings.filter(({ severity }) => severity === "error");
    const others = findings.filter(({ severity }) => severity !== "error");
    const summary = file.summary().text[language];
    return junitCase({
      name,
      status: errors.length > 0 ? "failed" : file.coverage() === "checked" ? "passed" : "skipped",
      message: summary,
      failure: { type: errors[0]?.rule, lines: listed(errors) },
      output: [
        evidenceSentence(evidence)[language],
        summary,
        ...troubleLines(path, file, language),
        ...totalLines(file.summary(), language),
        ...listed(others),
      ],
    });
  },
  whole: junitSuite,
};
