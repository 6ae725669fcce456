// One line on a terminal's stderr that says what is being done. A pipe or a log never gets it.
import { say, shorten, type Language } from "../core/base/text";
import { tellMainThread } from "./long-job";

const LONG_WORK_SECONDS = 0.5;
const CLEAR_LINE = "\r\x1b[K";

const STAGES = {
  reading: say("reading", "正在读取"),
  checking: say("checking", "正在检查"),
  writing: say("writing the result", "正在写出结果"),
};

export type Stage = keyof typeof STAGES;

let isShown = false;
let isLineTaken = false;

/** Gives the way to say how far the work on one of a command's files has come. */
export function progressOf(path: string, language: Language, index = 0, count = 1): (stage: Stage) => void {
  const name = `${count > 1 ? `${index + 1}/${count} ` : ""}${shorten(path, 40)}`;
  return (stage) => {
    const { en, zh } = STAGES[stage];
    const progress = say(`${name}: ${en}…`, `${name}：${zh}……`)[language];
    if (!tellMainThread({ path, progress }) && count > 1 && process.uptime() > LONG_WORK_SECONDS)
      showProgress(progress);
  };
}

export function showProgress(line: string): void {
  if (isLineTaken || !process.stderr.isTTY) return;
  process.stderr.write(`${CLEAR_LINE}${line}`);
  isShown = true;
}

/** `isTaken`: output has stopped in the middle of the terminal's line, which progress would then wipe out. */
export function hideProgress(isTaken = isLineTaken): void {
  if (isShown) process.stderr.write(CLEAR_LINE);
  [isShown, isLineTaken] = [false, isTaken];
}
