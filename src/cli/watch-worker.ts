import { realpathSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { howToGiveMemory } from "../core/base/limit-words";
import { say, sentences, UserError, type Language } from "../core/base/text";
import { IN_WORKER, type JobData, type JobMessage } from "./long-job";
import { print } from "./output";
import { hideProgress, showProgress } from "./progress";

const TICK_MS = 1000;

/** Runs this same command in a worker thread, prints for it, and gives its exit status. */
export function watchWorker(piped: JobData["piped"], heapBytes: number, language: Language): Promise<number> {
  const [, program = "", ...argv] = process.argv;
  const workerData: JobData = { piped, hasColours: process.stdout.isTTY && process.stdout.hasColors() };
  // A short Buffer shares its memory with others, and is copied instead.
  const owned = [...piped.values()].filter(({ bytes }) => bytes.length === bytes.buffer.byteLength);
  const worker = new Worker(realpathSync(program), {
    argv,
    env: { ...process.env, [IN_WORKER]: "1" },
    workerData,
    stderr: true,
    transferList: owned.map(({ bytes }) => bytes.buffer as ArrayBuffer),
  });

  let latest: { path: string; progress: string } | undefined;
  const ticking = setInterval(() => {
    const seconds = Math.round(process.uptime());
    if (latest) showProgress(`${latest.progress} ${say(`${seconds} s`, `${seconds} 秒`)[language]}`);
  }, TICK_MS);
  worker.on("message", (message: JobMessage) => {
    if ("output" in message) print(message.output, language);
    else latest = message;
  });
  worker.stderr.on("data", (complaint: Buffer) => {
    latest = undefined;
    hideProgress();
    process.stderr.write(complaint);
  });
  return new Promise((resolve, reject) => {
    let failure: NodeJS.ErrnoException | undefined;
    worker.on("error", (error: Error) => (failure = error));
    worker.on("exit", (status) => {
      clearInterval(ticking);
      hideProgress();
      if (!failure) resolve(status);
      else reject(failure.code === "ERR_WORKER_OUT_OF_MEMORY" ? outOfMemory(heapBytes, latest?.path) : failure);
    });
  });
}

function outOfMemory(heapBytes: number, path: string | undefined): UserError {
  const problem = say(
    "It needs more memory than Node may use, so the work was not finished and nothing has passed.",
    "它需要的内存超过了 Node 的上限，所以没能做完，也谈不上通过。",
  );
  const doubled = 2048 * Math.round(heapBytes / 2 ** 30);
  const error = new UserError(sentences(problem, howToGiveMemory(Math.max(4096, doubled))));
  return path === undefined ? error : error.about(path);
}
