import type { JSX } from "preact";
import { SEVERITY_WORDS, type FindingView } from "../../core";
import { say, type Language, type Text } from "../../core/base/text";
import { textOf, type Lesson, type Step, type Words } from "../lesson/format";
import { nameOfPath, type Places } from "../lesson/places";
import { Prose } from "../lesson/prose";

/** What every part of a printed page needs to know. */
export interface Sheet {
  readonly lesson: Lesson;
  readonly language: Language;
  /** The teacher's copy. The students' copy is made without the answers, rather than with them hidden. */
  readonly isKey: boolean;
  /** The steps that are printed together. */
  readonly steps: readonly Step[];
}

export interface StepProps {
  readonly step: Step;
  readonly sheet: Sheet;
}

export function numberOf({ step, sheet }: StepProps): number {
  return sheet.lesson.steps.indexOf(step) + 1;
}

export function PlaceName({ path, sheet: { language } }: { path: string; sheet: Sheet }): JSX.Element {
  return <Prose text={nameOfPath(path)[language]} />;
}

/** Some of the lesson's words, after a title in bold. */
export function Titled({
  title,
  words,
  sheet: { language },
}: {
  title: Text;
  words: Words;
  sheet: Sheet;
}): JSX.Element {
  return (
    <>
      <strong>{title[language] + say(": ", "：")[language]}</strong>
      <Prose text={textOf(words)[language]} />
    </>
  );
}

/** For the key: what a wrong answer shows, and what to say to the student. */
export function Misreading({
  confusion,
  feedback,
  sheet,
}: {
  confusion?: Words;
  feedback?: Words;
  sheet: Sheet;
}): JSX.Element {
  const [shows, advice] = [confusion, feedback].map((words) => words && textOf(words)[sheet.language]);
  if (!shows && !advice) return <></>;
  const parts = [shows && shows + say(". ", "。")[sheet.language], advice];
  return (
    <div class="misreading">
      <Prose text={say("If wrong: ", "答错时：")[sheet.language] + parts.filter(Boolean).join("")} />
    </div>
  );
}

export function WritingLines({ count }: { count: number }): JSX.Element {
  return (
    <>
      {Array.from({ length: count }, () => (
        <div class="rule" />
      ))}
    </>
  );
}

interface FindingsProps {
  readonly findings: readonly FindingView[];
  readonly places: Places;
  readonly title: Text;
  readonly sheet: Sheet;
}

/** Paper has no underlines, so each finding names its message. */
export function Findings({ findings, places, title, sheet: { language } }: FindingsProps): JSX.Element {
  if (findings.length === 0) return <></>;
  return (
    <div class="findings">
      <strong>{title[language]}</strong>
      <ul>
        {findings.map(({ span, severity, message }) => {
          const place = places.named(places.at(span.start)?.message);
          const parts = [SEVERITY_WORDS[severity], place && places.labelOf(place)].flatMap(
            (part) => part?.[language] ?? [],
          );
          return (
            <li>
              <Prose text={parts.join(" · ")} />
              {say(": ", "：")[language] + message[language]}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
