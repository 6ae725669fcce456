import type { Json, Path } from "../../core/base/json";
import { nearMiss } from "../../core/base/near-miss";
import { quote, say, type Language } from "../../core/base/text";
import { inLanguage } from "../lesson/exercise";
import { textOf, type Step } from "../lesson/format";
import type { BuiltFile } from "./built-file";
import { likelyMistake, valueToken, type LessonFault } from "./fault";

const CODE = /`([^`]+)`/g;
const NAME = /[A-Za-z_][\w/-]*/g;

/** Whether what the instruction writes as code agrees with the step's file and its change. */
export function instructionFaults(
  step: Step,
  start: BuiltFile,
  solved: BuiltFile,
  language: Language,
  at: Path,
): LessonFault[] {
  const instruction = textOf(step.instruction)[language];
  const code = Array.from(instruction.matchAll(CODE), ([, inside = ""]) => inside).join("\n");
  const token = valueToken(...at, "instruction", ...(typeof step.instruction === "string" ? [] : [language]));

  const changes = code === "" || step.exercise?.build ? {} : inLanguage(step.exercise?.change, language);
  for (const [name, value] of Object.entries(changes)) {
    // The permission is chosen in the panel.
    if (name === "permission" || instruction.includes(asTyped(value))) continue;
    const message = say(
      `The student has to type ${quote(value)}, but the ${language === "en" ? "English" : "Chinese"} instruction does not say so.`,
      `学生必须改成 ${quote(value)}，${language === "en" ? "英文" : "中文"}的题目说明里却没有这个值。`,
    );
    return [likelyMistake(valueToken(...at, "exercise", "change", name), message)];
  }

  const [said, inFile] = [new Set(code.match(NAME)), new Set(`${start.text}${solved.text}`.match(NAME))];
  const others = [...inFile].filter((name) => !said.has(name));
  return [...said].flatMap((name) => {
    const other = inFile.has(name) || /\d/.test(name) ? undefined : nearMiss(name, others);
    // MCP has many names in both forms, such as `resource` and `resources`.
    if (other === undefined || `${other}s` === name || `${name}s` === other) return [];
    return likelyMistake(
      token,
      say(
        `The instruction says ${quote(name)}, but the step's file has ${quote(other)}.`,
        `题目说明里写的是 ${quote(name)}，这一步的文件里却是 ${quote(other)}。`,
      ),
    );
  });
}

/** What an instruction has to hold. It is empty for a sentence or an object, which may be described in other words. */
function asTyped(value: Json | undefined): string {
  if (typeof value === "number") return String(value);
  if (typeof value !== "string" || /[,.:，。：]/.test(value)) return "";
  return /^\d+$/.test(value) ? `"${value}"` : value;
}
