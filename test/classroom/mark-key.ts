import type { MarkQuestion } from "../../src/classroom/lesson/format";
import { judgeMarks } from "../../src/classroom/lesson/marks";
import type { Places } from "../../src/classroom/lesson/places";

/** The right marks for every role. */
export function markKeyOf(question: MarkQuestion, places: Places) {
  return judgeMarks(question, [], places).flatMap(({ key }) => key);
}
