import type { CheckedFile } from "../../core";
import type { Path } from "../../core/base/json";
import { quote, say } from "../../core/base/text";
import type { BuiltFile } from "./built-file";
import { keyToken, likelyMistake, unsolvable, type LessonFault } from "./fault";

/** The tools, resources and prompts of the built-in practice material. */
export const PRACTICE_SUBJECTS = [
  "lookup_rule",
  "school://rules/D2",
  "school://rules/D3",
  "get_course_material",
  "course://catalog",
  "prepare_lesson",
];

/** A real call has to be allowed, and to reach something that the practice Server has. */
export function realCallFaults(
  solved: BuiltFile,
  exchange: number,
  practice: CheckedFile | undefined,
  at: Path,
): LessonFault[] {
  const token = keyToken(...at, "realCall");
  const { checks } = solved.file.exchange(exchange);
  if (checks.permission.state === "fail")
    return [
      unsolvable(token, say("A denied call is never sent.", "权限不允许的调用不会发送。"), checks.permission.reason),
    ];
  const subject = solved.file.exchanges()[exchange]?.subject;
  // A step may well show what a Server does with a faulty request.
  if (subject === undefined || checks.structure.state === "fail") return [];
  const offered = practice ? practice.exchanges().map((item) => item.subject) : PRACTICE_SUBJECTS;
  if (offered.includes(subject)) return [];
  return [
    likelyMistake(
      token,
      say(
        `The practice Server has no response for ${quote(subject)}. Put one into the lesson's "practice".`,
        `练习 Server 没有 ${quote(subject)} 的响应。请在课程的 "practice" 里写一条。`,
      ),
    ),
  ];
}
