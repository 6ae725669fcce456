import { constants } from "node:os";
import { say, type Text } from "../core/text";
import { Connection, type Ending, type Target } from "./connection";
import { eventEntry, RecordingFile } from "./recording";

const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGBREAK"] as const;

/**
 * Makes this process stand in for the server: the host's bytes and signals go to it, and its bytes and its way of
 * ending come back. Gives the exit status, unless a signal ended the server, which then ends this process too.
 */
export async function record(target: Target, out: string, warn: (warning: Text) => void): Promise<number> {
  const file = createUnlessFull(out, (error) =>
    warn(
      say(
        `The recording is incomplete (${error.message}). The connection goes on.`,
        `录制记录不完整（${error.message}）。连接不受影响。`,
      ),
    ),
  );
  const log = file?.append ?? ((): void => undefined);
  file?.begin({ command: [target.command, ...target.args] });

  let ending: Ending;
  try {
    ending = await relay(new Connection(target, log, "inherit"));
    if ("notStarted" in ending) throw ending.notStarted;
  } catch (error) {
    log(eventEntry("failure", `The server could not be started: ${(error as Error).message}`));
    throw error;
  } finally {
    file?.close();
  }

  await new Promise((flushed) => process.stdout.write("", flushed));
  if ("code" in ending) return ending.code;
  // Node does not die of these two, so for them the status is the one that a shell would give.
  if (ending.signal !== "SIGUSR1" && ending.signal !== "SIGPIPE") process.kill(process.pid, ending.signal);
  return 128 + constants.signals[ending.signal];
}

/** A wrong path is the user's to put right, but a full disk must not keep the host from its server. */
function createUnlessFull(out: string, onLoss: (error: Error) => void): RecordingFile | undefined {
  try {
    return new RecordingFile(out, onLoss);
  } catch (error) {
    if (!["ENOSPC", "EDQUOT"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    onLoss(error as Error);
    return undefined;
  }
}

async function relay(connection: Connection): Promise<Ending> {
  const { server } = connection;
  const { stdin, stdout, stderr } = process;
  stdin.on("data", (chunk: Buffer) => {
    if (!connection.write(chunk)) stdin.pause();
  });
  server.stdin.on("drain", () => stdin.resume());
  for (const event of ["end", "error"]) stdin.on(event, () => connection.endInput());
  server.stdout.pipe(stdout, { end: false });
  // When the host stops reading, the server should meet the same broken pipe that it would have met without us.
  stdout.on("error", () => connection.releasePipes());
  stderr.on("error", () => undefined);

  const forward = (signal: NodeJS.Signals): void => void server.kill(signal);
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  server.once("exit", () => {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  });

  const ending = await connection.ended;
  stdin.destroy();
  return ending;
}
