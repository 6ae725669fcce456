import { decode } from "../../core/base/decode";
import { groupBy } from "../../core/base/lists";
import { say, shorten, UserError } from "../../core/base/text";
import type { Student } from "./students";

/** A class's list of names, set against the hand-ins of one lesson. */
export interface Attendance {
  readonly missing: readonly string[];
  /** Those who fit no line of the list, or several different lines. */
  readonly unlisted: readonly Student[];
  /** Those who typed only a part of their line, or more than it. */
  readonly inexact: readonly { readonly student: Student; readonly line: string }[];
}

const MOST_NAMES = 2000;
const HEADING = /^(?:names?|students?|seats?|no\.?|姓名|名字|学生|学号|座位号?|序号|名单| )*$/i;
/** A table's heading has a column for the name, whatever its other columns are. */
const NAME_COLUMN = /(?:^| )(?:(?:student|full|first|last|sur)?[_-]?names?|(?:学生|考生)?姓 ?名|名字)(?:$|[ (（/])/i;

/** One student on each line. Columns from a spreadsheet, such as a seat and a name, may stand side by side. */
export function readNameList(bytes: Uint8Array): string[] {
  const { text, isMisdecoded } = decode(bytes);
  if (isMisdecoded || text.includes("\0")) throw new UserError(NOT_PLAIN_TEXT);
  const lines = text.split(/[\r\n]+/).map((line) => line.replace(/[\s,，;"]+/g, " ").trim());
  // Where lines differ, as `姓名 张三` and `姓名 李四` do, the word stands before each student's name.
  const [heading, another] = new Set(lines.filter((line) => NAME_COLUMN.test(line) && !HEADING.test(line)));
  const isHeading = (line: string): boolean => HEADING.test(line) || (line === heading && another === undefined);
  const names = lines.filter((line) => !isHeading(line)).map((line) => shorten(line));
  if (names.length === 0 || names.length > MOST_NAMES) throw new UserError(NOT_A_LIST);
  return names;
}

export function attendanceOf(names: readonly string[], students: readonly Student[]): Attendance {
  // A name that is listed twice stands for two students.
  const lines = groupBy(names, (name) => partsOf(name).join("")).map((same) => ({
    text: same[0],
    parts: partsOf(same[0]),
    waiting: same.length,
  }));
  const unlisted: Student[] = [];
  const inexact: Attendance["inexact"][number][] = [];
  for (const student of students) {
    const typed = partsOf(student.handIn.student);
    const exact = lines.find(({ parts }) => parts.join("") === typed.join(""));
    const [line, rival] = exact ? [exact] : lines.filter(({ parts }) => holds(parts, typed) || holds(typed, parts));
    if (!line || rival) {
      unlisted.push(student);
      continue;
    }
    line.waiting--;
    if (!exact) inexact.push({ student, line: line.text });
  }
  const missing = lines.flatMap(({ text, waiting }) => Array.from({ length: waiting }, () => text));
  return { missing, unlisted, inexact };
}

/** The numbers and words of a name, whatever their width and case: `０７号 张 三` gives `7` and `张三`. */
function partsOf(name: string): string[] {
  const plain = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?:座位号?|第|\bseat)?\s*0*(\d+)\s*号?/g, " $1 ")
    .replace(/(?<=\p{sc=Han})\s+(?=\p{sc=Han})/gu, "");
  return plain.match(/\d+(?: ?- ?\d+)*|[\p{L}\p{M}]+/gu)?.map((part) => part.replaceAll(" ", "")) ?? [];
}

function holds(whole: readonly string[], parts: readonly string[]): boolean {
  return parts.length > 0 && parts.every((part) => whole.includes(part));
}

const NOT_PLAIN_TEXT = say(
  "The list of names is not UTF-8 text. In Excel, save it as “CSV UTF-8”. Or paste the names into a text file, one on each line, and save that as UTF-8.",
  "名单不是 UTF-8 编码的文本。请在 Excel 里另存为“CSV UTF-8”；或者把姓名粘贴到记事本里，每行一人，保存时“编码”选 UTF-8。",
);
const NOT_A_LIST = say(
  `A list of names has one student on each line, and from 1 to ${MOST_NAMES} lines.`,
  `名单应当每行一名学生，共 1 到 ${MOST_NAMES} 行。`,
);
