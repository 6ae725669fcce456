import { once } from "node:events";
import { createInterface } from "node:readline";
import { accepted } from "../core/base/refusal";
import { say, UserError, type Text } from "../core/base/text";
import type { Target } from "../live/index";
import type { Invocation } from "./verb";

export const TARGET_OPTIONS = { url: { type: "string" }, header: { type: "string", multiple: true } } as const;
/** For the verbs that send messages themselves. */
export const SENDING_OPTIONS = { ...TARGET_OPTIONS, timeout: { type: "string" }, yes: { type: "boolean" } } as const;

const LONGEST_TIMEOUT = 86_400;

/** Undefined where the command line names none. */
export async function targetOf({ options: { url, header }, command: words }: Invocation): Promise<Target | undefined> {
  const [command, ...args] = words ?? [];
  // A variable that is not set leaves such a gap, and the run must not quietly go offline.
  if (words && !command)
    throw new UserError(say("The Server's command is missing after --.", "-- 之后缺少 Server 的命令。"));
  if (typeof url !== "string") {
    if (header) throw new UserError(say("--header goes with --url.", "--header 要和 --url 一起用。"));
    return command ? { command, args } : undefined;
  }
  if (command !== undefined)
    throw new UserError(
      say("Give either --url or a command after --, not both.", "--url 和 -- 之后的命令只能给出一个。"),
    );
  const { urlTarget } = await import("../live/index");
  return accepted(urlTarget(url, (header as string[] | undefined) ?? []));
}

export function timeoutOf({ options: { timeout } }: Invocation): number | undefined {
  if (timeout === undefined) return undefined;
  const seconds = Number(timeout);
  if (seconds > 0 && seconds <= LONGEST_TIMEOUT) return seconds;
  throw new UserError(
    say(
      `--timeout has to be a number of seconds, above 0 and at most ${LONGEST_TIMEOUT}.`,
      `--timeout 应当是秒数，大于 0 且不超过 ${LONGEST_TIMEOUT}。`,
    ),
  );
}

export function portOf({ options: { port } }: Invocation): number | undefined {
  if (typeof port !== "string") return undefined;
  if (/^\d+$/.test(port) && Number(port) <= 65_535) return Number(port);
  throw new UserError(
    say(
      "--port has to be a number up to 65535. 0 takes any free port.",
      "--port 应当是不超过 65535 的整数。写 0 表示任选一个空闲端口。",
    ),
  );
}

/** Returns only if the user agrees to what the paragraphs describe, or has done so with `--yes`. */
export async function confirm({ options, language }: Invocation, ...paragraphs: Text[]): Promise<void> {
  if (options.yes) return;
  console.error(paragraphs.map((paragraph) => paragraph[language]).join("\n\n"));
  if (!process.stdin.isTTY) {
    throw new UserError(
      say(
        "Nothing was sent. There is no terminal to ask in, so confirm with --yes.",
        "没有发送任何内容。这里没有终端可供询问，请用 --yes 确认。",
      ),
    );
  }
  const prompt = say("Go ahead? [y/N] ", "是否继续？[y/N] ")[language];
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt });
  terminal.prompt();
  const answer = await Promise.race([once(terminal, "line"), once(terminal, "close")]);
  terminal.close();
  if (!/^(?:y|yes|是)$/i.test(answer.join("").trim()))
    throw new UserError(say("Nothing was sent.", "没有发送任何内容。"));
}

/** Ctrl+C stops the wait, and not this process, so that the Server is still shut down and the recording says what happened. */
export function onInterrupt(): AbortSignal {
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interrupt.abort());
  return interrupt.signal;
}
