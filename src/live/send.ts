import type { OutgoingMessage, RealRun } from "../core";
import { valueAt, type Json, type JsonObject } from "../core/base/json";
import { counted, say, sentences, type Language, type Text } from "../core/base/text";
import type { WaitOptions } from "./caller";
import { META } from "./opening";
import type { SendingPlan } from "./plan";
import { practiceLanguage, practiceServer } from "./practice";
import { Recording, textOfLines } from "./recording";
import { createRecordingFile } from "./recording-file";
import { Sender } from "./sender";
import type { Stop } from "./stopping";
import type { Target } from "./target";

export interface SendOptions extends WaitOptions {
  /** The practice Server, unless another is given. The caller has had the user confirm any other. */
  readonly target?: Target;
  /** A numbered name beside this one is taken if it exists. */
  readonly out: string;
  /** The name of the file that the plan came from, by which the panel finds the fixed responses again. */
  readonly fixtureName?: string;
  readonly language: Language;
}

export interface Sent {
  readonly path: string;
  /** `some-errors`: every request got a response or a refusal, and not all of them a result. */
  readonly status: "all-results" | "some-errors" | Stop["kind"];
  readonly summary: Text;
  /** For `CheckedFile.compareWithReal`. */
  readonly run: RealRun;
}

/** Sends each of a plan's messages once, and records the connection in a file. Starts nothing if it cannot record. */
export async function send(plan: SendingPlan, options: SendOptions): Promise<Sent | { refusal: Text }> {
  const { language, fixtureName } = options;
  const file = createRecordingFile(options.out);
  if ("refusal" in file) return file;

  const target = options.target ?? practiceServer({ language: practiceLanguage(plan.fixture, language) });
  const texts: string[] = [];
  const recording = new Recording(target, language, (lines) => {
    file.write(lines);
    texts.push(textOfLines(lines));
  });
  const facts = { fixture: fixtureName };
  const onOpened = (request: OutgoingMessage, result: JsonObject): void =>
    recording.begin({ ...facts, ...factsOfOpening(request, result) }, plan.fixture);
  const sender = new Sender(target, recording, { ...options, onOpened });
  const stop = await sender.send(plan);
  recording.begin(facts, plan.fixture);
  file.close();

  const summary = sentences(stop?.reason ?? summaryOf(sender), plan.leftOut, file.loss);
  const status = stop?.kind ?? (sender.counts.errors > 0 ? "some-errors" : "all-results");
  return {
    path: file.path,
    status: file.loss ? "failure" : status,
    summary,
    run: { recording: texts.join(""), sentAs: sender.sentAs, stop, mask: recording.mask },
  };
}

function summaryOf({ counts: { results, errors, skipped } }: Sender): Text {
  return sentences(
    say(
      `The Server responded to ${counted(results + errors, "request")}.`,
      `Server 响应了 ${results + errors} 条请求。`,
    ),
    errors > 0 && say(`Of those, ${errors} got an error.`, `其中 ${errors} 条得到的是错误。`),
    skipped > 0 &&
      say(
        `Not sent: ${counted(skipped, "request")} that went on with a page, a round or a task that this Server did not begin.`,
        `有 ${skipped} 条请求没有发送：它们要接着取的下一页、下一轮或任务，这个 Server 并没有给出。`,
      ),
  );
}

/** What `initialize` or `server/discover` showed about the two sides. */
function factsOfOpening({ params }: OutgoingMessage, result: JsonObject): JsonObject {
  const stated = (field: string): Json | undefined => params?.[field] ?? valueAt(params, ["_meta", `${META}${field}`]);
  return {
    protocolVersion: result.protocolVersion ?? stated("protocolVersion"),
    client: { info: stated("clientInfo"), capabilities: params?.capabilities ?? stated("clientCapabilities") },
    server: {
      info: result.serverInfo ?? valueAt(result, ["_meta", `${META}serverInfo`]),
      capabilities: result.capabilities,
    },
  };
}
