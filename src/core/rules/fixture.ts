import { isObject, type Json } from "../base/json";
import { append } from "../base/lists";
import { didYouMean, nearMiss } from "../base/near-miss";
import { quote, say, sentences } from "../base/text";
import { lookup } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey, atToken, atValue } from "../lint/place";
import { renameKey } from "../lint/quick-fixes";
import { sightingInTool } from "../lint/violations";
import { fixtureFor, type Message } from "../model/conversation";
import { FIXTURE_KEYS, scopesOf, type Fixture } from "../model/fixture";
import { CONVENTION, type Rule } from "../model/rule";
import { fixturesIn } from "../model/transcript";
import type { Revision } from "../protocol/revisions";
import { validateMessage } from "../protocol/validate";
import type { Violation } from "../schema/violation";
import type { JsonSource } from "../syntax/source-map";
import { ruleFor } from "./fields";

const BESIDE_THE_MESSAGES = say(
  "It is about what is written beside the messages, which no Client or Server ever sees.",
  "这只关系到写在报文旁边的说明，Client 和 Server 都看不到它们。",
);

export const fixtureKeyMisspelt: Rule = {
  name: "fixture-key-misspelt",
  severity: "warning",
  source: CONVENTION,
  title: say("A fixture key looks misspelt", "样例的字段名像是拼错了"),
  why: say(
    "An unknown key is ignored, so the check that needs it cannot run.",
    "不认识的字段会被忽略，要用到它的那项检查也就做不了。",
  ),
  doesNotProve: BESIDE_THE_MESSAGES,
  next: say("Compare the two spellings letter by letter.", "把两种写法逐个字母对一遍。"),
  examples: () => ({
    wrong: { permision: "read", request: lookup(3) },
    right: { permission: "read", request: lookup(3) },
  }),
};

const fixtureInvalid: Rule = {
  name: "fixture-invalid",
  severity: "error",
  source: CONVENTION,
  title: say("A fixture setting cannot be used", "样例里的设置无法使用"),
  why: say(
    "A setting that cannot be understood is ignored, and what depends on it is left unchecked.",
    "看不懂的设置会被忽略，依赖它的内容就记为未检查。",
  ),
  doesNotProve: BESIDE_THE_MESSAGES,
  next: say("Hover over the key to see what it is for.", "把鼠标停在字段名上，看看它是做什么用的。"),
  examples: () => ({
    wrong: { permission: true, request: lookup(3) },
    right: { permission: "read", request: lookup(3) },
  }),
};

export const fixtureFamily: RuleFamily = {
  name: "fixture",
  title: say("Fixtures", "样例"),
  layer: "text",
  rules: [fixtureKeyMisspelt, fixtureInvalid],
  checkFile({ transcript, messages }, context) {
    const governed = new Map<Fixture, Message[]>();
    const hasSettings = fixturesIn(transcript).some(({ settings }) => settings.size > 0);
    if (hasSettings) for (const message of messages) append(governed, fixtureFor(message.session, transcript), message);
    for (const fixture of fixturesIn(transcript)) checkSettings(fixture, governed.get(fixture) ?? [], context);

    for (const { kind, span } of transcript.flaws) {
      if (kind !== "unknown-sender") continue;
      context.report({
        rule: fixtureInvalid,
        at: span,
        message: say('"from" has to be "client" or "server".', '"from" 应当是 "client" 或 "server"。'),
      });
    }
  },
};

function checkSettings({ settings, tools }: Fixture, messages: readonly Message[], context: RuleContext): void {
  const { transcript } = context;
  for (const [key, { value, source, isReadable, keySpan }] of settings) {
    const known = FIXTURE_KEYS.get(key);
    if (known && isReadable && !known.accepts(value)) {
      const message = say(`"${key}" has to be ${known.wants.en}.`, `"${key}" 应当是${known.wants.zh}。`);
      context.report({ rule: fixtureInvalid, at: typeof value === "object" ? keySpan : atValue(source), message });
    }
    const meant = known ? undefined : nearMiss(key, FIXTURE_KEYS.keys());
    if (meant !== undefined) {
      const message = sentences(
        say(`A fixture has no key ${quote(key)}.`, `样例里没有 ${quote(key)} 这个字段。`),
        didYouMean(meant),
      );
      const quickFix = settings.has(meant) ? undefined : renameKey(keySpan, key, meant, transcript);
      // What stands under the key was not read, so a request may seem to be missing.
      context.report({
        rule: fixtureKeyMisspelt,
        at: keySpan,
        message,
        quickFix,
        explains: messages,
        quotesNoBody: true,
      });
    }
  }
  const source = settings.get("tools")?.source;
  const revision = messages[0]?.revision;
  if (source) tools?.forEach((tool, index) => checkTool(tool, source.child(index), revision, context));
}

/** A fixture's tool is judged as it would be in the response to `tools/list`. */
function violationsOfTool(tool: Json, revision: Revision | undefined): Violation[] {
  const value = { jsonrpc: "2.0", id: 0, result: { tools: [tool] } };
  const depth = ["result", "tools", 0].length;
  return validateMessage({ value, kind: "response", method: "tools/list", revision })
    .filter(({ path }) => path.length >= depth)
    .map((violation) => ({ ...violation, path: violation.path.slice(depth) }));
}

function checkTool(tool: Json, source: JsonSource, revision: Revision | undefined, context: RuleContext): void {
  // It may be right in any revision. The file's own is tried first, so that no other's validators have to be loaded.
  const isRight = revision !== undefined && violationsOfTool(tool, revision).length === 0;
  for (const violation of isRight ? [] : violationsOfTool(tool, undefined))
    context.report({ rule: ruleFor(violation), ...sightingInTool(violation, tool, source, context.transcript) });
  if (!isObject(tool)) return;
  if ("requires" in tool && !scopesOf(tool.requires)) {
    const message = say(
      '"requires" has to be a list of scopes, such as ["read"].',
      '"requires" 应当是一组权限，例如 ["read"]。',
    );
    context.report({ rule: fixtureInvalid, at: atToken(source, ["requires"]), message });
  }
  const misspelt = "requires" in tool ? undefined : Object.keys(tool).find((key) => nearMiss(key, ["requires"]));
  if (misspelt !== undefined) {
    const message = sentences(
      say(`A tool has no key ${quote(misspelt)}.`, `工具的定义里没有 ${quote(misspelt)} 这个字段。`),
      didYouMean("requires"),
    );
    context.report({ rule: fixtureKeyMisspelt, at: atKey(source, [misspelt]), message });
  }
}
