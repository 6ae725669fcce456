import { quote, say, shorten, type Text } from "../../base/text";
import { obtainedBy } from "../obtained";
import { statusOf } from "../rows";
import type { ShownExchange } from "../shown/shown-exchange";
import type { ShownFile } from "../shown/shown-file";

/** A fixture with no response of its own wants a result. A recording with none does not say what is right. */
export function hasSameOutcome(own: ShownExchange, real: ShownExchange, { layout }: ShownFile): boolean {
  if (own.outcome === "refused") return real.outcome === "refused" && statusOf(own) === statusOf(real);
  if (own.outcome === "result" || own.outcome === "error") return real.outcome === own.outcome;
  return own.outcome === "cancelled" || layout.evidence === "recorded" || real.outcome === "result";
}

export function describeOutcomes(own: ShownExchange, real: ShownExchange, realFile: ShownFile): Text {
  const wanted = nameOfOutcome(own) ?? A_RESULT;
  const got = nameOfOutcome(real) ?? say("a response that is neither", "既不是结果、也不是错误的响应");
  const { body } = obtainedBy(real, realFile);
  const words = body === undefined ? say(".", "。") : say(`: ${shorten(body, 300)}`, `：${shorten(body, 300)}`);
  return say(
    `Expected ${wanted.en}, got ${got.en}${words.en}`,
    `预期得到${wanted.zh}，实际得到的是${got.zh}${words.zh}`,
  );
}

const A_RESULT = say("a result", "正常的结果");

function nameOfOutcome(exchange: ShownExchange): Text | undefined {
  const { outcome, response } = exchange;
  if (outcome === "result") return A_RESULT;
  if (outcome === "refused") return say(`a refusal (HTTP ${statusOf(exchange)})`, `拒绝（HTTP ${statusOf(exchange)}）`);
  if (outcome !== "error") return undefined;
  const how = response?.error ? quote(response.error.code) : "isError";
  return say(`an error (${how})`, `错误（${how}）`);
}
