import { say, sentences, type Language, type Text } from "../core/base/text";
import { PROXY_PATH, startProxy } from "./http/proxy";
import { Recording } from "./recording";
import { incomplete, notCreated, RecordingFile } from "./recording-file";
import { relay } from "./stdio/relay";
import type { CommandTarget, UrlTarget } from "./target";

export interface RecordOptions {
  /** A numbered name beside this one is taken if it exists. */
  readonly out: string;
  readonly language: Language;
  /** Shows a sentence to the user, anywhere but on stdout. */
  readonly tell: (text: Text) => void;
}

const DISK_FULL = new Set<unknown>(["ENOSPC", "EDQUOT"]);

/** Runs this process in a stdio Server's place. Gives the Server's exit status, or the reason why nothing ran. */
export async function recordStdio(target: CommandTarget, options: RecordOptions): Promise<number | Text> {
  const opened = openFile(options);
  if ("refusal" in opened) return opened.refusal;
  const recording = new Recording(target, options.language, opened.write);
  recording.begin();
  return relay(target, recording);
}

/** Runs a proxy on loopback until `stopped` settles. Gives 0, or the reason why it could not record. */
export async function recordHttp(
  target: UrlTarget,
  options: RecordOptions,
  port: number,
  stopped: Promise<unknown>,
): Promise<number | Text> {
  // The port comes first, so that a taken one leaves no empty recording behind.
  const recording = new Recording(target, options.language, (lines) => "write" in opened && opened.write(lines));
  const proxy = await startProxy(target, recording, port);
  const opened = openFile(options);
  if (!("refusal" in opened)) {
    recording.begin();
    const [url, { path }] = [proxy.origin + PROXY_PATH, opened];
    options.tell(
      say(
        `Recording to ${path} until Ctrl+C. Point the Host at ${url}`,
        `正在录制到 ${path}，按 Ctrl+C 结束。请让 Host 连接 ${url}`,
      ),
    );
    await stopped;
  }
  await proxy.close();
  return "refusal" in opened ? opened.refusal : 0;
}

function openFile({ out, tell }: RecordOptions): Pick<RecordingFile, "path" | "write"> | { refusal: Text } {
  const onLoss = (error: unknown): void =>
    tell(sentences(incomplete(error), say("The connection goes on.", "连接不受影响。")));
  try {
    return new RecordingFile(out, onLoss);
  } catch (error) {
    // A wrong path stops everything, so that the user corrects it. A full disk must not keep the Host from its Server.
    if (!DISK_FULL.has((error as NodeJS.ErrnoException).code)) return { refusal: notCreated(error) };
    onLoss(error);
    return { path: out, write: () => undefined };
  }
}
