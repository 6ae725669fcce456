// A lesson is checked by taking it. Each step's file is built as a student gets it, in both languages, solved with the
// lesson's own answer, and given to the checker. Whatever goes wrong is traced back to the token that caused it.

import type { FindingView } from "../../core";
import { pathName, startsWith, type Path } from "../../core/base/json";
import { say, type Language } from "../../core/base/text";
import { exerciseBefore, inLanguage, solvedValuesOf, startValuesOf } from "../lesson/exercise";
import type { Exercise, Lesson, Step } from "../lesson/format";
import { BuiltFile } from "./built-file";
import { editFaults } from "./edits";
import { keyToken, likelyMistake, type LessonFault } from "./fault";
import { faultOf, hiddenError, neverMeantFaults, untaught } from "./fixtures";
import { instructionFaults } from "./instructions";
import { markFaults } from "./marks";
import { nameFaults } from "./names";
import { originsIn, throughLanguages } from "./origin";
import { isPrediction, predictedIn, predictionFaults } from "./predictions";
import { realCallFaults } from "./real-calls";
import { repairFaults } from "./repairs";

/** With one of these in the lesson's fixture, its messages are not what the steps take them for. */
const UPSETS_EVERY_STEP = ["key-misspelt", "field-missing"];

/** Gives the `known` faults back with the new ones. What would only follow from another fault is left out. */
export function rehearse(lesson: Lesson, known: readonly LessonFault[]): LessonFault[] {
  const rehearsals = [new Rehearsal(lesson, "en"), new Rehearsal(lesson, "zh")] as const;
  const faults = [...known, ...rehearsals.flatMap((rehearsal) => rehearsal.practiceFaults())];
  const outsideExercises = faults.filter(({ path }) => path[2] !== "exercise");
  const shared = rehearsals.flatMap((rehearsal) => rehearsal.sharedFaults());
  if (shared.length > 0) return [...shared, ...outsideExercises];

  faults.push(...rehearsals.flatMap((rehearsal) => rehearsal.sharedNameFaults()));
  const broken = new Set<Step | undefined>();
  for (const [index, step] of lesson.steps.entries()) {
    const { exercise } = step;
    if (!exercise) continue;
    const at = ["steps", index, "exercise"];
    const followsFault = exercise.start === "previous" && broken.has(exerciseBefore(lesson, step));
    const isRefused = followsFault || known.some(({ path }) => startsWith(path, ...at));
    const edits = isRefused ? [] : editFaults(lesson, step, exercise, at);
    faults.push(...edits);
    if (isRefused || edits.some(({ rule }) => rule !== "lesson-likely-mistake")) broken.add(step);
    else
      faults.push(
        ...rehearsals.flatMap((rehearsal) => rehearsal.stepFaults(step, exercise, at)),
        ...translationFaults(rehearsals, step),
      );
  }
  const inherited = rehearsals.flatMap((rehearsal) => rehearsal.inheritedFaults);
  return [
    ...inherited,
    ...(inherited.some(({ rule }) => UPSETS_EVERY_STEP.includes(rule)) ? outsideExercises : faults),
  ];
}

/** An error that only one language has makes the two halves of a class learn different things. */
function translationFaults([english, chinese]: readonly [Rehearsal, Rehearsal], step: Step): LessonFault[] {
  const [inEnglish, inChinese] = [english.filesOf(step).solved, chinese.filesOf(step).solved];
  const onlyIn = (own: BuiltFile, other: BuiltFile, en: string, zh: string): LessonFault[] => {
    const shared = new Set(other.complaints.map(({ rule }) => rule));
    return own.complaints
      .filter(({ rule }) => !shared.has(rule))
      .map(({ span, message }) =>
        likelyMistake(
          own.tokenOf(span),
          say(
            `In the step "${step.id}", only the ${en} file has this:`,
            `在步骤 "${step.id}" 里，只有${zh}文件有这个问题：`,
          ),
          message,
        ),
      );
  };
  return [...onlyIn(inEnglish, inChinese, "English", "英文"), ...onlyIn(inChinese, inEnglish, "Chinese", "中文")];
}

/** The lesson in one language. */
class Rehearsal {
  /** The complaints about the lesson's own fixture that have reached a step which is not about them. */
  readonly inheritedFaults: LessonFault[] = [];
  readonly #shared: BuiltFile;
  readonly #practice: BuiltFile | undefined;
  readonly #files = new Map<Step, { start: BuiltFile; solved: BuiltFile }>();

  constructor(
    readonly lesson: Lesson,
    readonly language: Language,
  ) {
    const built = (key: "fixture" | "practice"): BuiltFile =>
      new BuiltFile(inLanguage(lesson[key], language), (path) => throughLanguages(lesson, [key, ...path], language));
    this.#shared = built("fixture");
    this.#practice = lesson.practice && built("practice");
  }

  sharedFaults(): LessonFault[] {
    const isUsed = this.lesson.steps.some(
      ({ exercise }) => exercise && !exercise.fixture && exercise.start !== "previous",
    );
    return isUsed ? neverMeantFaults(this.#shared) : [];
  }

  sharedNameFaults(): LessonFault[] {
    return nameFaults(this.#shared);
  }

  practiceFaults(): LessonFault[] {
    const practice = this.#practice;
    if (!practice) return [];
    if (Object.hasOwn(practice.values, "exercise"))
      return [likelyMistake(keyToken("practice", "exercise"), NOT_SERVED)];
    return practice.complaints.map((finding) => faultOf(finding, practice));
  }

  filesOf(step: Step): { start: BuiltFile; solved: BuiltFile } {
    const { lesson, language } = this;
    const built = (isSolved: boolean): BuiltFile => {
      let originOf: ((path: Path) => Path) | undefined;
      return new BuiltFile((isSolved ? solvedValuesOf : startValuesOf)(lesson, step, language), (path) => {
        originOf ??= originsIn(lesson, step, language, isSolved);
        return throughLanguages(lesson, originOf(path), language);
      });
    };
    let files = this.#files.get(step);
    if (!files) {
      const start = built(false);
      files = { start, solved: (step.exercise?.change ?? step.exercise?.repair) ? built(true) : start };
      this.#files.set(step, files);
    }
    return files;
  }

  stepFaults(step: Step, exercise: Exercise, at: Path): LessonFault[] {
    const { start, solved } = this.filesOf(step);
    const neverMeant = neverMeantFaults(solved);
    if (neverMeant.length > 0) return neverMeant;
    const isInherited = this.#inheritedTest(solved);
    const complaints = exercise.repair ? [] : untaught(step, start, solved);
    this.inheritedFaults.push(...complaints.filter(isInherited).map((finding) => faultOf(finding, solved)));

    const exchange = predictedIn(solved, exercise);
    const faults = [
      ...(step.questions ?? []).flatMap((question, index) =>
        question.kind === "mark" ? markFaults(question, start, [...at.slice(0, -1), "questions", index]) : [],
      ),
      ...(exercise.repair ? repairFaults(exercise.repair, start, solved, [...at, "repair"]) : []),
      ...(isPrediction(exercise) ? predictionFaults(exercise, solved, at) : []),
      ...(exercise.realCall && exchange !== undefined
        ? realCallFaults(solved, exchange, this.#practice?.file, at)
        : []),
    ];
    if (faults.length > 0) return faults;
    return [
      ...(exercise.fixture ? nameFaults(start) : []),
      ...complaints.flatMap((finding) => hiddenError(finding, step, solved, exchange)),
      ...instructionFaults(step, start, solved, this.language, at.slice(0, -1)),
    ];
  }

  #inheritedTest(built: BuiltFile): (finding: FindingView) => boolean {
    const keyIn = (file: BuiltFile, { rule, span }: FindingView): string =>
      `${rule} ${pathName(file.tokenOf(span).path)}`;
    const own = new Set(this.#shared.complaints.map((finding) => keyIn(this.#shared, finding)));
    return (finding) => own.size > 0 && own.has(keyIn(built, finding));
  }
}

const NOT_SERVED = say(
  'An exercise cannot be served. Leave "exercise" out.',
  '练习文件不能用来提供响应，请去掉 "exercise"。',
);
