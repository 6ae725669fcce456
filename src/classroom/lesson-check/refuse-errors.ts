import type { CheckedFile } from "../../core";
import { say, sentences, UserError } from "../../core/base/text";
import { describeProblem } from "../lesson/versioned-json";

/** A page that is handed out cannot be corrected, so a lesson with an error gets none. `file` is checked as a lesson. */
export function refuseErrors(file: CheckedFile, fileName: string): void {
  const error = file.findings().find(({ severity }) => severity === "error");
  if (!error) return;
  throw new UserError(
    sentences(
      say(
        `No page was written, because the lesson has an error (${error.rule}).`,
        `课程里有错误（${error.rule}），所以没有生成网页。`,
      ),
      describeProblem(fileName, error),
    ),
  );
}
