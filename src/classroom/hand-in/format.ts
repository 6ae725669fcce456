import * as z from "zod/mini";
import { CHECK_NAMES, VERDICT_STATES } from "../../core";
import { id, markTarget, repairGoal, words } from "../lesson/format";
import { migrateHandIn } from "../migration";
import { readVersionedJson, type ReadResult } from "../lesson/versioned-json";

/** The newest hand-in format that this release reads and writes. */
export const HAND_IN_FORMAT = 2;
export const HAND_IN_SUFFIX = ".hand-in.json";

const at = z.iso.datetime();
const state = z.enum(VERDICT_STATES);
/** It holds the checks that the step asks about, so it is empty for an attempt at a repair. */
const prediction = z.partial(z.object({ structure: state, permission: state, id: state, label: state }));
const items = z.array(z.object({ id, text: words }));

/** A question as the student saw it. Parsing a lesson's question with this removes the right answer. */
export const shownQuestion = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("text"), id, prompt: words }),
  z.object({ kind: z.literal("choice"), id, prompt: words, options: items, multiple: z.optional(z.boolean()) }),
  z.object({ kind: z.literal("sort"), id, prompt: words, cards: items, places: items }),
  z.object({
    kind: z.literal("mark"),
    id,
    prompt: words,
    roles: z.array(z.object({ id, text: words, target: z.optional(markTarget), multiple: z.optional(z.boolean()) })),
  }),
]);

/** Enough of the lesson to review a hand-in alone: no instruction, takeaway or answer. */
export const outlineShape = z.object({
  id,
  title: words,
  steps: z.array(
    z.object({ id, title: words, optional: z.optional(z.boolean()), questions: z.optional(z.array(shownQuestion)) }),
  ),
});

/** `path` is the place in the step's starting text. `label` says what stood there, and outlasts a corrected lesson. */
const mark = z.object({ role: id, path: z.string(), label: words });

/** What was written; the ids of the chosen options; the marks; or the id of each card's place, by the card's id. */
const answerValue = z.union([z.string(), z.array(z.string()), z.array(mark), z.record(z.string(), z.string())]);
const answer = z.object({ question: id, at, value: answerValue });
const round = z.object({ at, text: z.string(), prediction });
/** A comment in the exercise file. `about` is the path of the field that it is about. */
const note = z.object({ about: z.string(), text: z.string() });

/** An exercise as it is given to one student. It holds the task, and no verdict. */
const plan = z.object({
  /** The file's name. A hand-in is untrusted, so the name must not lead out of its folder. */
  file: z.string().check(z.regex(/^[a-z0-9-]+\.mcp\.json$/)),
  /** The file's text at the step's start. */
  start: z.string(),
  /** Its text once the student has made the change that is asked for. For a repair, the same as `start`. */
  goal: z.string(),
  /** The same with the change made in the other language, if that differs. Either is accepted. */
  translatedGoal: z.optional(z.string()),
  /** The student builds the messages, so changes are not counted. */
  build: z.boolean(),
  /** The path of the request that is predicted. Without it, the first request. */
  request: z.optional(z.string()),
  /** The checks to predict. None for a file that is only read, marked or repaired. */
  checks: z.array(z.enum(CHECK_NAMES)),
  repair: z.optional(repairGoal),
});

const work = z.object({
  id,
  plan: z.optional(plan),
  /** The plans that a corrected lesson or another language replaced, oldest first. Earlier rounds belong to them. */
  formerPlans: z.optional(z.array(z.object({ until: at, plan }))),
  /** When the student asked for the hint. */
  hintAt: z.optional(at),
  /** When the student went on without the real call, where none could be made. */
  callSkippedAt: z.optional(at),
  rounds: z.array(round),
  /** In order of time. A question's first answer is the locked one, and the others are revisions. */
  answers: z.array(answer),
  /** Answers that were begun and not handed in. */
  drafts: z.array(answer),
  draftPrediction: z.optional(z.object({ at, value: prediction })),
  /** The latest text of the exercise file, checked or not. */
  latest: z.optional(z.object({ at, text: z.string() })),
  notes: z.array(note),
  /** Notes that an undo, a restore or a deletion took out of the file. */
  removedNotes: z.array(note),
  /** The recordings of real calls. */
  calls: z.array(z.object({ at, text: z.string() })),
});

const handInShape = z.object({
  handInFormat: z.literal(HAND_IN_FORMAT),
  /** Copies of one hand-in share this, whatever they were renamed to. */
  id: z.string(),
  /** A name or a seat. */
  student: z.string(),
  startedAt: at,
  /** A teacher's try-out, which the review does not count as a student. */
  isTrial: z.optional(z.boolean()),
  /** When the student last handed it in. */
  handedInAt: z.optional(at),
  position: z.object({ at, step: id }),
  lesson: outlineShape,
  /** The steps that the student has opened. */
  steps: z.array(work),
});

export type HandIn = z.infer<typeof handInShape>;
export type LessonOutline = z.infer<typeof outlineShape>;
export type ShownQuestion = z.infer<typeof shownQuestion>;
export type Work = z.infer<typeof work>;
export type Plan = z.infer<typeof plan>;
export type Mark = z.infer<typeof mark>;
export type Round = z.infer<typeof round>;
export type Prediction = z.infer<typeof prediction>;
export type Answer = z.infer<typeof answer>;
export type AnswerValue = z.infer<typeof answerValue>;
export type Note = z.infer<typeof note>;

export function readHandIn(text: string): ReadResult<HandIn> {
  return readVersionedJson(text, {
    shape: handInShape,
    versionKey: "handInFormat",
    version: HAND_IN_FORMAT,
    migrate: migrateHandIn,
  });
}

export function writeHandIn(handIn: HandIn): string {
  return `${JSON.stringify(handIn, null, 2)}\n`;
}

/** Recognises a hand-in, even a damaged one, by the format version at its start. */
export function looksLikeHandIn(text: string): boolean {
  return /"handInFormat"\s*:/.test(text);
}
