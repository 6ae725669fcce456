import { ruleNamed, unknownRule } from "../../core";
import { startsWith, type Path } from "../../core/base/json";
import { nearMiss } from "../../core/base/near-miss";
import { quote, say, type Text } from "../../core/base/text";
import type { Exercise } from "../lesson/format";
import { matchesPath, pathsIn } from "../lesson/paths";
import { repairStateOf } from "../lesson/repair";
import type { Change } from "../lesson/values";
import type { BuiltFile } from "./built-file";
import { invalid, keyToken, nothingAt, unsolvable, valueToken, type LessonFault } from "./fault";

type Repair = NonNullable<Exercise["repair"]>;

/** A repair must be unfinished at the start, and finished by the lesson's own answer. */
export function repairFaults(repair: Repair, start: BuiltFile, solved: BuiltFile, at: Path): LessonFault[] {
  const misnamed = namingFaults(repair, [...pathsIn(start.values).keys(), ...pathsIn(solved.values).keys()], at);
  if (misnamed.length > 0) return misnamed;
  if (repairStateOf(start.text, repair, start.text).isDone) return [unsolvable(keyToken(...at), ALREADY_DONE)];

  const { errors, missing, locked, outside } = repairStateOf(start.text, repair, solved.text);
  const answer = [...at, "answer"];
  const forbidden = ({ path }: Change, reason: Text): LessonFault => {
    const name = Object.keys(repair.answer).findLast((key) => path.startsWith(key));
    return unsolvable(
      keyToken(...answer, ...(name ? [name] : [])),
      say(`The answer changes ${quote(path)}.`, `答案改动了 ${quote(path)}。`),
      reason,
    );
  };
  if (locked.length + outside.length > 0)
    return [
      ...locked.map((change) => forbidden(change, LOCKED)),
      ...outside.map((change) => forbidden(change, OUTSIDE)),
    ];
  // An error that is stated in the wrong place is also left over in its real one.
  const left = errors.filter(({ rule }) => !missing.some((stated) => stated.rule === rule));
  return [
    ...missing.map((stated) =>
      unsolvable(
        valueToken(
          ...at,
          "errors",
          repair.errors?.indexOf(stated) ?? 0,
          stated.in && errors.some(({ rule }) => rule === stated.rule) ? "in" : "rule",
        ),
        say(
          `With the lesson's own answer, the checker does not report ${stated.rule} here.`,
          `按课程自己的答案修改之后，这里并没有 ${stated.rule} 错误。`,
        ),
      ),
    ),
    ...left.map(({ span, rule, message }) => {
      const token = solved.tokenOf(span);
      return unsolvable(
        startsWith(token.path, ...answer) ? token : keyToken(...answer),
        say(
          `The lesson's own answer leaves an error (${rule}):`,
          `按课程自己的答案修改之后，还有一个错误（${rule}）：`,
        ),
        message,
      );
    }),
  ];
}

function namingFaults({ fields, errors = [] }: Repair, known: readonly string[], at: Path): LessonFault[] {
  // A student may add a field that the lesson's own answer does without.
  const exists = (pattern: string): boolean => known.some((name) => matchesPath(pattern, name));
  const isUsable = (field: string): boolean =>
    exists(field) || (fields.some(exists) && exists(field.replace(/\.[^.[\]]+$/, "")) && !nearMiss(field, known));
  return [
    ...fields.flatMap((field, index) =>
      isUsable(field) ? [] : invalid(valueToken(...at, "fields", index), nothingAt(field, known)),
    ),
    ...errors.flatMap(({ rule, in: within }, index) => {
      if (!ruleNamed(rule)) return invalid(valueToken(...at, "errors", index, "rule"), unknownRule(rule).text);
      if (within === undefined || known.includes(within)) return [];
      return invalid(valueToken(...at, "errors", index, "in"), nothingAt(within, known));
    }),
  ];
}

const ALREADY_DONE = say(
  "The file meets this goal as it starts, so there is nothing to repair.",
  "文件一开始就达到了目标，没有什么要修的。",
);
const LOCKED = say(
  "Ids, methods, document labels, tool names and the permission are locked in a repair.",
  "修改题里，编号、方法名、文档标签、工具名称和权限都是锁定的。",
);
const OUTSIDE = say('"fields" does not let a student change that.', '"fields" 不允许学生改动那里。');
