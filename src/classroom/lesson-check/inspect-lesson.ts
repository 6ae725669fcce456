import { parseTree, type Node } from "jsonc-parser";
import type { LessonFinding } from "../../core";
import { quote, say } from "../../core/base/text";
import { LESSON_FILE_FORMAT, openingFaults } from "../lesson/read";
import { readVersionedJson, spanOf } from "../lesson/versioned-json";
import type { LessonFault } from "./fault";
import { questionFaults } from "./questions";
import { rehearse } from "./rehearse";
import { wordingFaults } from "./wording";

/** Every mistake in a lesson's text: those that keep it from opening, and those that would only show in class. */
export function inspectLesson(text: string): LessonFinding[] {
  const { value: lesson, problems } = readVersionedJson(text, LESSON_FILE_FORMAT);
  if (problems)
    return problems.map(({ span, message, isSyntax }) => ({
      rule: isSyntax ? "json-syntax" : "lesson-invalid",
      span,
      message,
    }));

  const opening = openingFaults(lesson).map((fault) => ({ ...fault, rule: "lesson-invalid" }));
  const faults: LessonFault[] = [
    ...lesson.steps.flatMap((step, index) => questionFaults(step, ["steps", index])),
    ...wordingFaults(lesson),
    ...rehearse(lesson, opening),
  ];
  const tree = parseTree(text);
  // Many steps, and both languages, meet the same mistake.
  const byToken = new Map<number, LessonFinding>();
  for (const fault of faults) {
    const { rule, severity, message } = fault;
    const span = spanOf(tree, fault);
    if (!byToken.has(span.start)) byToken.set(span.start, { rule, severity, span, message });
  }
  const repeated = repeatedKeysIn(tree);
  // Of two equal keys the last counts, but a path leads to the first, so no other place could be trusted.
  return repeated.length > 0 ? repeated : [...byToken.values()];
}

function repeatedKeysIn(node: Node | undefined): LessonFinding[] {
  const seen = new Set<unknown>();
  return (node?.children ?? []).flatMap((child) => {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    const isRepeated = key !== undefined && seen.has(key.value);
    if (key) seen.add(key.value);
    if (!isRepeated) return repeatedKeysIn(child);
    const message = say(
      `${quote(key.value)} is written twice here, and only the last one counts.`,
      `这里把 ${quote(key.value)} 写了两遍，只有最后一个算数。`,
    );
    return { rule: "lesson-invalid", span: { start: key.offset, end: key.offset + key.length }, message };
  });
}
