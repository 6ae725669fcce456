import { asString, isObject, valueAt, type Json, type Path } from "../../core/base/json";
import { say } from "../../core/base/text";
import type { Lesson, Step } from "../lesson/format";
import { pathsIn } from "../lesson/paths";
import { keyToken, likelyMistake, valueToken, type LessonFault } from "./fault";

const HALF_TRANSLATED = say(
  'A text in two languages has exactly the keys "en" and "zh". As it is, students get this object itself.',
  '双语文字要恰好写 "en" 和 "zh" 两个字段。照现在的写法，学生会看到这个对象本身。',
);
const SWAPPED = say('"en" and "zh" seem to be swapped.', '"en" 和 "zh" 的内容像是写反了。');
const HAN = /\p{Script=Han}/u;
const LONE_BACKTICK = say("A backtick ` here has no partner.", "这里有一个反引号 ` 没有配对。");

/** Mistakes in texts: in those that the student reads, and in those inside a fixture, which may hold any JSON. */
export function wordingFaults(lesson: Lesson): LessonFault[] {
  return [...pathsIn(lesson).values()].flatMap((path) => {
    const value = valueAt(lesson as Json, path);
    if (isObject(value) && typeof value.zh === "string" && !HAN.test(value.zh) && HAN.test(asString(value.en) ?? ""))
      return likelyMistake(valueToken(...path, "en"), SWAPPED);
    if (!isInFixture(path))
      return typeof value === "string" && value.split("`").length % 2 === 0
        ? likelyMistake(valueToken(...path), LONE_BACKTICK)
        : [];
    if (!isObject(value) || !Object.values(value).every((text) => typeof text === "string")) return [];
    const keys = Object.keys(value);
    const others = keys.filter((key) => key !== "en" && key !== "zh");
    const isHalf = keys.length - others.length === 1 && others.length <= 1 && others.every(isNearLanguage);
    return isHalf ? likelyMistake(keyToken(...path, others[0] ?? keys[0] ?? ""), HALF_TRANSLATED) : [];
  });
}

function isNearLanguage(key: string): boolean {
  return /^(?:zh|cn|ch|en)/i.test(key);
}

function isInFixture([first, , third]: Path): boolean {
  return first === "fixture" || first === "practice" || (first === "steps" && third === "exercise");
}

/** Whether anything that the step says, to the student or the teacher, holds a word. */
export function mentions(step: Step, word: string): boolean {
  const prose = { ...step, exercise: undefined, id: undefined } as Json;
  const pattern = new RegExp(`(?<![\\w-])${word.replace(/[^\w\s]/g, "\\$&")}(?![\\w-])`);
  return [...pathsIn(prose).values()].some((path) => {
    const value = valueAt(prose, path);
    return typeof value === "string" && !["id", "kind"].includes(String(path.at(-1))) && pattern.test(value);
  });
}
