import type { Path } from "../../core/base/json";
import { say } from "../../core/base/text";
import { textOf, type Question, type Step, type Words } from "../lesson/format";
import { keyToken, likelyMistake, unsolvable, valueToken, type LessonFault } from "./fault";

/** What is wrong with a step's questions, whatever its file holds. */
export function questionFaults({ questions = [], exercise }: Step, step: Path): LessonFault[] {
  return questions.flatMap((question, index) => {
    const path = [...step, "questions", index];
    if (question.kind === "choice") return choiceFaults(question, path);
    if (question.kind === "sort") return sortFaults(question, path);
    if (question.kind === "text" || exercise) return [];
    return unsolvable(
      valueToken(...path, "kind"),
      say(
        'There is no file to mark. Give this step "exercise": { "checks": [] }.',
        '没有可以标记的文件。请给这一步加上 "exercise": { "checks": [] }。',
      ),
    );
  });
}

function choiceFaults({ options, answer, multiple }: Question & { kind: "choice" }, path: Path): LessonFault[] {
  const faults = repeatedTexts(options, [...path, "options"]);
  if (!answer) return faults;
  if (answer.length === 0) {
    const message = say(
      'No option is right, so every student is wrong. Name one, or leave "answer" out.',
      '没有一个选项是对的，学生怎么选都错。请写出正确选项，或者去掉 "answer"。',
    );
    faults.push(unsolvable(keyToken(...path, "answer"), message));
  }
  if (answer.length > 1 && !multiple) {
    const message = say(
      'A student can choose only one option. Keep one answer, or add "multiple": true.',
      '学生只能选一项。请只留一个答案，或者加上 "multiple": true。',
    );
    faults.push(unsolvable(valueToken(...path, "answer", 1), message));
  }
  for (const [index, option] of options.entries()) {
    const key = (["confusion", "feedback"] as const).find((name) => option[name] !== undefined);
    // In a multiple choice, leaving a right option out is a mistake too.
    if (!key || multiple || answer.length > 1 || !answer.includes(option.id)) continue;
    const message = say(
      `"${key}" is for a wrong option, but "answer" says that this one is right.`,
      `"${key}" 是写给错误选项的，而 "answer" 说这一项是对的。`,
    );
    faults.push(likelyMistake(keyToken(...path, "options", index, key), message));
  }
  return faults;
}

function sortFaults({ cards, places }: Question & { kind: "sort" }, path: Path): LessonFault[] {
  const hasKey = cards.some(({ answer }) => answer !== undefined);
  const message = say(
    'The other cards have an "answer", but this one has none.',
    '其他卡片都有 "answer"，这一张却没有。',
  );
  return [
    ...repeatedTexts(cards, [...path, "cards"]),
    ...repeatedTexts(places, [...path, "places"]),
    ...cards.flatMap(({ answer }, index) =>
      hasKey && answer === undefined ? likelyMistake(valueToken(...path, "cards", index, "id"), message) : [],
    ),
  ];
}

function repeatedTexts(items: readonly { text: Words }[], path: Path): LessonFault[] {
  const message = say("An earlier item has the same text.", "前面有一项的文字与它相同。");
  return (["en", "zh"] as const).flatMap((language) => {
    const texts = items.map(({ text }) => textOf(text)[language]);
    return items.flatMap(({ text }, index) => {
      const token = valueToken(...path, index, "text", ...(typeof text === "string" ? [] : [language]));
      return texts.indexOf(textOf(text)[language]) < index ? likelyMistake(token, message) : [];
    });
  });
}
