import spawn from "cross-spawn";
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync } from "node:fs";
import { asObject, asString, type Json } from "../../core/base/json";
import { say, shorten, type Text } from "../../core/base/text";
import type { Recording } from "../recording";
import type { CommandTarget } from "../target";
import { isRequest, isResponse } from "../wire";
import type { LineCutter } from "./lines";
import { StderrTail } from "./stderr";
import { tap, type TapListener } from "./tap";

export type Ending = { code: number } | { signal: NodeJS.Signals } | { notStarted: Text };

export interface ProcessOptions extends Partial<TapListener> {
  /** Makes it the leader of a process group, which no signal from the terminal reaches. */
  readonly detached?: boolean;
  /** The Server closed its stdout and went on running. */
  readonly onOutputClosed: () => void;
}

/** How long to wait for the exit after stdout has closed, and for more output after the exit. */
const LINGER_MS = 500;
/** The requests that run the Server's own code. */
const CALLS = ["tools/call", "resources/read", "prompts/get"];

export const OUTPUT_CLOSED = say(
  "The Server closed its stdout, and went on running.",
  "Server 关闭了自己的 stdout，但进程仍在运行。",
);

/** A running Server, with everything that goes in or comes out logged before it is passed on. */
export class ServerProcess {
  /** Settles once the last entry has been logged. */
  readonly ended: Promise<Ending>;
  private readonly clientTap: LineCutter;
  private readonly stderr = new StderrTail();
  private stoppedBy: NodeJS.Signals | "end of input" | undefined;
  private hasResponded = false;
  private awaited = 0;
  /** The ids of the calls that have no response yet. */
  private readonly calls = new Set<Json | undefined>();

  /** Node throws some failures to start, and reports the others later, as the ending. */
  static start(target: CommandTarget, recording: Recording, options: ProcessOptions): ServerProcess | Text {
    const { command, args, cwd, env } = target;
    try {
      // The system would report this as a missing command.
      if (cwd !== undefined && !existsSync(cwd)) throw new Error(`cwd: no such folder: ${cwd}`);
      const { detached } = options;
      const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, detached, windowsHide: true });
      return new ServerProcess(child as ChildProcessWithoutNullStreams, recording, options);
    } catch (error) {
      return logFailureToStart(error as Error, recording);
    }
  }

  private constructor(
    readonly child: ChildProcessWithoutNullStreams,
    private readonly recording: Recording,
    { onMessage, onTooLarge, onOutputClosed }: ProcessOptions,
  ) {
    const { log } = recording;
    this.clientTap = tap("client", log, { onMessage: (message) => this.countRequest(message) });
    const serverTap = tap("server", log, {
      onTooLarge,
      onMessage: (message, json) => {
        this.countResponse(message, json);
        onMessage?.(message, json);
      },
    });

    if (child.pid !== undefined) log({ event: "start" });
    child.stdout.on("data", (chunk: Buffer) => serverTap.write(chunk));
    child.stderr.on("data", (chunk: Buffer) => this.stderr.write(chunk));
    // A write error is ignored: the Server will either exit or not respond, and both are reported.
    child.stdin.on("error", () => undefined);
    child.once("exit", () => this.releasePipesWhenSilent());
    child.stdout.once("end", () => {
      serverTap.end();
      setTimeout(() => this.noticeClosedOutput(onOutputClosed), LINGER_MS).unref();
    });

    this.ended = new Promise((resolve) => {
      let failure: Error | undefined;
      // On Windows a missing command shows only after cmd.exe has run.
      child.on("error", (error: NodeJS.ErrnoException) => {
        if (child.pid === undefined || error.code === "ENOENT") failure = error;
      });
      child.once("close", (code, signal) => {
        if (failure) {
          resolve({ notStarted: logFailureToStart(failure, recording) });
          return;
        }
        this.clientTap.end();
        serverTap.end();
        this.logExit(code ?? 0, signal);
        resolve(signal ? { signal } : { code: code ?? 0 });
      });
    });
  }

  /** As with any stream, false asks the caller to wait for `drain` on the Server's stdin. */
  write(chunk: Buffer): boolean {
    if (this.child.pid === undefined || !this.child.stdin.writable) return false;
    this.clientTap.write(chunk);
    return this.child.stdin.write(chunk);
  }

  endInput(): void {
    this.stoppedBy ??= "end of input";
    this.clientTap.end();
    this.child.stdin.end();
  }

  /** However the Server ends after this, it did so because it was asked to. */
  expectSignal(signal: NodeJS.Signals): void {
    this.stoppedBy = signal;
  }

  logStderr(): void {
    const detail = this.stderr.take(this.recording.mask);
    if (detail !== "") this.recording.log({ event: "stderr", detail });
  }

  releasePipes(): void {
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }

  private countRequest(message: Json): void {
    if (!isRequest(message)) return;
    this.awaited++;
    const { id, method } = asObject(message) ?? {};
    if (!CALLS.includes(asString(method) ?? "")) return;
    if (this.calls.size === 0) this.stderr.exceptions.forget();
    this.calls.add(id);
  }

  private countResponse(message: Json, json: string): void {
    if (!isResponse(message)) return;
    this.hasResponded = true;
    this.awaited--;
    const { id, error, result } = asObject(message) ?? {};
    if (this.calls.delete(id) && (error || asObject(result)?.isError === true)) this.logException(json);
  }

  /** stderr is a pipe of its own, so what was written there before the response may be read just after it. */
  private logException(response: string): void {
    const log = (): boolean => {
      const detail = this.stderr.exceptions.takeUntold(response, this.recording.mask);
      if (detail !== undefined) this.recording.log({ event: "exception", detail });
      return detail !== undefined;
    };
    if (!log()) setImmediate(log);
  }

  private noticeClosedOutput(onOutputClosed: () => void): void {
    const { exitCode, signalCode, pid } = this.child;
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    if (!this.stoppedBy) {
      this.logStderr();
      this.recording.log({ event: "failure", detail: "Server closed its stdout" });
    }
    onOutputClosed();
  }

  /** The stderr of a Server that worked, and ended well when told to, is not kept: it may be about anything. */
  private logExit(code: number, signal: NodeJS.Signals | null): void {
    const { stoppedBy, hasResponded } = this;
    const isSignalled = stoppedBy !== undefined && stoppedBy !== "end of input";
    const hasCrashed = !isSignalled && (code !== 0 || signal !== null);
    if (!stoppedBy || !hasResponded || hasCrashed) this.logStderr();
    let detail = signal ?? (isSignalled ? stoppedBy : `exit ${code}`);
    if (!stoppedBy && code === 0) detail += ", unexpectedly";
    if (stoppedBy && hasCrashed && hasResponded && this.awaited <= 0) detail += ", while shutting down";
    this.recording.log({ event: "exit", detail });
  }

  /** One of the Server's child processes may keep the pipes open. */
  private releasePipesWhenSilent(): void {
    const { stdout } = this.child;
    const silence = setTimeout(
      () => (stdout.isPaused() && !stdout.readableEnded ? silence.refresh() : this.releasePipes()),
      LINGER_MS,
    ).unref();
    for (const activity of ["data", "resume"]) stdout.on(activity, () => silence.refresh());
  }
}

function logFailureToStart({ message }: Error, { log, mask }: Recording): Text {
  log({ event: "failure", detail: message });
  const reason = shorten(mask(message), 300);
  return say(`The Server could not be started (${reason}).`, `Server 没能启动（${reason}）。`);
}
