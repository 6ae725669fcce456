import { closeSync, openSync } from "node:fs";
import { constants, devNull } from "node:os";
import type { Text } from "../../core/base/text";
import type { Recording } from "../recording";
import type { CommandTarget } from "../target";
import { HAS_GROUPS, signalTree } from "./process-tree";
import { ServerProcess, type Ending } from "./server-process";

const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGBREAK"] as const;

/**
 * Runs this process in the Server's place. It passes the Host's bytes and signals to the Server, and the Server's bytes
 * and exit status back. Gives the exit status, or the reason why nothing ran. A signal that ends the Server ends this
 * process too.
 */
export async function relay(target: CommandTarget, recording: Recording): Promise<number | Text> {
  const server = ServerProcess.start(target, recording, { onOutputClosed: () => void closeStdout() });
  if (!(server instanceof ServerProcess)) return server;
  const ending = await passOn(server);
  if ("notStarted" in ending) return ending.notStarted;

  await Promise.all([process.stdout, process.stderr].map(flush));
  if ("code" in ending) return ending.code;
  // These two signals do not end Node, so for them the exit status is the one that a shell would give.
  if (ending.signal !== "SIGUSR1" && ending.signal !== "SIGPIPE") process.kill(process.pid, ending.signal);
  return 128 + constants.signals[ending.signal];
}

async function passOn(server: ServerProcess): Promise<Ending> {
  const { child } = server;
  const { stdin, stdout, stderr } = process;
  stdin.on("data", (chunk: Buffer) => {
    if (!server.write(chunk)) stdin.pause();
  });
  child.stdin.on("drain", () => stdin.resume());
  for (const event of ["end", "error"]) stdin.on(event, () => server.endInput());
  child.stdout.pipe(stdout, { end: false });
  child.stderr.pipe(stderr, { end: false });
  // When the Host stops reading, the Server should get a broken pipe, as it would without the recorder.
  stdout.on("error", () => child.stdout.destroy());
  stderr.on("error", () => child.stderr.resume());

  // The Server stays in the Host's process group, so that whatever the Host does to that group still reaches it.
  const forward = (signal: NodeJS.Signals): void => {
    server.expectSignal(signal);
    if (HAS_GROUPS) child.kill(signal);
    else signalTree(child, signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  child.once("exit", () => {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  });

  const ending = await server.ended;
  stdin.destroy();
  return ending;
}

function flush(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((flushed) => stream.write("", flushed));
}

/** Node never closes its own stdout. The null device takes the descriptor's number, so that no file gets it. */
async function closeStdout(): Promise<void> {
  await flush(process.stdout);
  closeSync(process.stdout.fd);
  openSync(devNull, "w");
}
