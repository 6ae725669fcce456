import { PREDICT_FIRST, type CheckedFile } from "../../core";
import type { Json } from "../../core/base/json";
import { say, UserError, type Language } from "../../core/base/text";
import { LESSON_FORMAT, type Lesson } from "../lesson/format";
import { layOut } from "../lesson/lay-out";
import { differences } from "../lesson/values";
import {
  argumentsOf,
  conversationOf,
  fixtureAt,
  isSound,
  samplesIn,
  serverNameIn,
  toolsIn,
  type Sample,
} from "./samples";
import {
  asItStandsStep,
  callStep,
  CLOSING_STEP,
  failureStep,
  idStep,
  otherArgumentStep,
  plain,
  readingStep,
  schemaStep,
  toolsStep,
} from "./steps";

export interface DraftOptions {
  readonly id: string;
  /** What to call the Server if the source does not name it. */
  readonly name: string;
  /** Of the comment to the author. The lesson itself is in both. */
  readonly language: Language;
}

/** A call of about this many characters fits on a screen with its tool. */
const SHORT = 1500;
const EASY_TO_TYPE = /^[^\\`{[\p{Extended_Pictographic}]{1,40}$/u;

type Content = Pick<Lesson, "steps" | "fixture" | "practice">;

/** The text of a lesson about the Server in a fixture, recording or log. Throws a `UserError` if it has no request. */
export function draftLesson(file: CheckedFile, { id, name, language }: DraftOptions): string {
  if (file.summary().isHeldBack) throw new UserError(PREDICT_FIRST);
  const samples = samplesIn(file);
  const server = plain(serverNameIn(samples) ?? name, 60);
  const lesson: Lesson = {
    lessonFormat: LESSON_FORMAT,
    id,
    title: say(`Getting to know ${server}`, `认识 ${server}`),
    introduction: say(
      `An MCP Server is a program that offers tools and data to an AI application. You will read some messages of one, from ${server}, and predict what the checks say about them.`,
      `MCP Server 是向 AI 应用提供工具和资料的程序。你将阅读来自 ${server} 的几条报文，并预测检查的结果。`,
    ),
    ...(tourOf(samples) ?? oneExchangeOf(file, samples)),
  };
  return `${ADVICE[language]}\n${layOut(JSON.parse(JSON.stringify(lesson)) as Json)}\n`;
}

/** Undefined if no call is free of errors. */
function tourOf(samples: readonly Sample[]): Content | undefined {
  const calls = samples.filter(({ subject }) => subject !== undefined).sort((a, b) => a.size - b.size);
  const main = bestOf(calls);
  if (!main) return undefined;
  const peers = calls.filter((call) => call.fixture.protocolVersion === main.fixture.protocolVersion);
  const other = bestOf(peers.filter((call) => call.subject !== main.subject && isSound(conversationOf([call, main]))));
  const twin = main.canSend ? peers.find((call) => isTwin(main, call)) : undefined;
  const practice = conversationOf([main, twin ?? []].flat(), toolsIn([main]));
  return {
    steps: [
      toolsStep(toolsIn(samples)),
      readingStep(main, other),
      callStep(main),
      otherArgumentStep(main, twin),
      schemaStep(main),
      idStep(main),
      failureStep(calls.find((call) => call.isFailure && call !== main)),
      CLOSING_STEP,
    ].filter((step) => step !== undefined),
    fixture: main.fixture,
    practice: main.canSend ? practice : undefined,
  };
}

/** The call that gives the most steps and is easiest to read. Each wish counts for more than all the later ones. */
function bestOf(calls: readonly Sample[]): Sample | undefined {
  const wishes: ((call: Sample) => boolean)[] = [
    ({ isFailure }) => !isFailure,
    ({ canSend }) => canSend,
    ({ size }) => size < 3 * SHORT,
    ({ method }) => method === "tools/call",
    (call) => Object.keys(argumentsOf(call)).length > 0,
    ({ size }) => size < SHORT,
    (call) => calls.some((other) => isTwin(call, other)),
  ];
  return wishes.reduce((best, wish) => (best.some(wish) ? best.filter(wish) : best), calls)[0];
}

/** A file that shows a fault gives a short lesson about that fault. */
function oneExchangeOf(file: CheckedFile, samples: readonly Sample[]): Content {
  const whole = file.exchanges().filter(({ isWhole }) => isWhole);
  const item = whole.find(({ subject }) => subject !== undefined) ?? whole[0];
  const fixture = item && fixtureAt(file, item.index);
  if (!fixture) throw new UserError(NO_REQUEST);
  return { steps: [toolsStep(toolsIn(samples)) ?? [], asItStandsStep(fixture), CLOSING_STEP].flat(), fixture };
}

/** The same call with one other value, and another response. */
function isTwin(call: Sample, other: Sample): boolean {
  if (other.subject !== call.subject || other.method !== call.method || !other.canSend) return false;
  const [difference, ...more] = differences(argumentsOf(call), argumentsOf(other));
  const { before, after } = difference ?? {};
  const isEasy = before !== undefined && after !== undefined && EASY_TO_TYPE.test(JSON.stringify(after));
  return isEasy && more.length === 0 && differences(call.response.result, other.response.result).length > 0;
}

const NO_REQUEST = say(
  "A lesson needs a whole, readable request, and this file has none.",
  "课程需要一条完整、读得通的请求，这个文件里没有。",
);

const ADVICE = say(
  "// A draft: reword it, and add what your learners should know. Known kinds of secret are\n// masked, but read the messages for private data before you share it.",
  "// 这是草稿：请按需要改写，并补上你想讲的内容。常见的密钥已被遮盖，\n// 但分享之前，请再看一遍报文里有没有不宜公开的数据。",
);
