import { existsSync, fstatSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { causeOfFileError } from "../core/base/file-errors";
import { refuseToLoseWork } from "../core/base/overwrite";
import { say, UserError, type Language } from "../core/base/text";
import { Chunks, type Write } from "./chunks";
import { attempt } from "./files";
import { tellMainThread } from "./long-job";
import { hideProgress } from "./progress";
import { STANDARD_INPUT, textOf } from "./reading";
import { complain, EXIT } from "./verb";

const LINE_FEED = 0x0a;

export function print(content: string | Uint8Array, language: Language): void {
  const output = typeof content === "string" ? Buffer.from(content) : content;
  if (tellMainThread({ output })) return;
  hideProgress(process.stdout.isTTY && output.at(-1) !== LINE_FEED);
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", (error) => onPrintError(error, language));
  process.stdout.write(output);
}

/** Prints all that `produce` writes, as it comes. */
export function printAll(language: Language, produce: (write: Write) => void): void {
  const chunks = new Chunks((chunk) => print(chunk, language));
  produce(chunks.write);
  chunks.flush();
  hideProgress();
}

/** A reader such as `head` may stop listening early, which is no failure. A report lost to a full disk is one. */
function onPrintError(error: unknown, language: Language): void {
  if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
  complain(new UserError(causeOfFileError(error)).about("stdout").text[language]);
  process.exit(EXIT.couldNotRun);
}

/** Writes to the file named by `--out`, or else to standard output. `input` is the file that was read. */
export function writeOutput(content: string | Uint8Array, language: Language, out: unknown, input?: string): void {
  if (typeof out !== "string") {
    print(content, language);
    return;
  }
  if (input !== undefined && isSameFile(input, out))
    throw new UserError(say("--out names the input. Choose another name.", "--out 指向的是输入文件，请换一个文件名。"));
  writeFiles([{ path: out, content }]);
}

/** If one of the files may not be replaced, none is written. */
export function writeFiles(files: readonly { readonly path: string; readonly content: string | Uint8Array }[]): void {
  for (const { path, content } of files) {
    attempt(path, () => {
      // A pipe or a device such as /dev/stdout holds nothing to lose, and reading it would wait.
      if (existsSync(path) && statSync(path).isFile())
        refuseToLoseWork(readFileSync(path), typeof content === "string" ? content : textOf(content).text);
    });
  }
  for (const { path, content } of files) attempt(path, () => writeFileSync(path, content));
}

/** Names do not tell: a link, or another spelling, may lead to the same file. */
function isSameFile(input: string, out: string): boolean {
  if (!existsSync(out)) return false;
  const read = input === STANDARD_INPUT ? fstatSync(0, { bigint: true }) : statSync(input, { bigint: true });
  const written = statSync(out, { bigint: true });
  return read.dev === written.dev && read.ino === written.ino;
}
