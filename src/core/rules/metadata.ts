import { asObject, asString, objectsIn, type JsonObject, type Path } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say } from "../base/text";
import { lookupTool, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey } from "../lint/place";
import { contrast, modernCall } from "../lint/session-examples";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { isModern, isSince, resultsOf } from "../pairing/session-facts";
import { LIST_MEMBERS } from "../protocol/issued-values";
import { CAPABILITIES_KEY, VERSION_KEY } from "../protocol/meta-keys";

const metaKeyInvalid: Rule = {
  name: "meta-key-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "basic#meta"),
  title: say("A key in _meta or extensions is badly formed", "_meta 或 extensions 里的字段名不合格式"),
  why: say(
    "Many parties add keys here, so each key is a name with an optional prefix, as in com.example/trace-id. A name begins and ends with an ASCII letter or digit. An extension needs the prefix.",
    "很多方都会往这里加字段，所以字段名有固定格式：可选的前缀加名称，例如 com.example/trace-id。名称必须以 ASCII 字母或数字开头和结尾。扩展的名称必须带前缀。",
  ),
  doesNotProve: say("Most peers ignore a key that they do not know.", "多数接收方会直接忽略不认识的字段。"),
  next: say(
    "Rename the key, with your own domain reversed as its prefix.",
    "请给字段改名，用自己的域名倒过来写作前缀。",
  ),
  examples: contrast("my trace", "com.example/trace", (key) => [modernCall(1, {}, { [key]: "a1" })]),
};

const traceContextInvalid: Rule = {
  name: "trace-context-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "basic#meta"),
  title: say("A tracing value is not in the W3C format", "追踪信息不符合 W3C 格式"),
  why: say(
    "traceparent, tracestate and baggage are reserved for OpenTelemetry. A value in another format is dropped, and the trace breaks off there.",
    "traceparent、tracestate 和 baggage 是留给 OpenTelemetry 用的。格式不对的值会被丢弃，追踪也就在这里断了。",
  ),
  doesNotProve: say("The call itself may work.", "调用本身可能不受影响。"),
  next: say(
    "Let a tracing library write the value, or use a key of your own.",
    "请让追踪库来生成这个值，或者改用自己的字段名。",
  ),
  examples: contrast("call-17", `00-${"a1".repeat(16)}-${"b2".repeat(8)}-01`, (traceparent) => [
    modernCall(1, {}, { traceparent }),
  ]),
};

const iconUnsafe: Rule = {
  name: "icon-unsafe",
  severity: "warning",
  source: specification("2026-07-28", "basic#icons"),
  title: say("An icon that a Client must refuse", "Client 必须拒绝的图标地址"),
  why: say(
    "An address such as file: or javascript: could reach into the user's machine, so a Client does not load it.",
    "file:、javascript: 这类地址可能触及用户的电脑，所以 Client 不会加载。",
  ),
  doesNotProve: say("It does not show that any harm was meant.", "它不能说明对方怀有恶意。"),
  next: say(
    "Use an https: address, or embed the picture in a data: URI.",
    "请改用 https: 地址，或者用 data: URI 内嵌图片。",
  ),
  examples: contrast("file:///icons/rule.png", "https://example.com/rule.png", (src) => [
    request(1, "tools/list"),
    response(1, { tools: [{ ...lookupTool(), icons: [{ src }] }] }),
  ]),
};

export const metadataFamily: RuleFamily = {
  name: "metadata",
  title: say("Metadata", "元数据"),
  layer: "session",
  rules: [metaKeyInvalid, traceContextInvalid, iconUnsafe],
  checkSession(session, context) {
    const goodKeys = new Set([VERSION_KEY, "progressToken"]);
    for (const message of session.messages) {
      if (message.condition !== "whole" || !isSince(message, "2025-06-18")) continue;
      const body = message.kind === "response" ? "result" : "params";
      const meta = asObject(asObject(message.value[body])?._meta);
      for (const key in meta)
        if (!goodKeys.has(key) && checkMember(message, body, meta, key, context)) goodKeys.add(key);
    }
    for (const response of resultsOf(session, "server/discover")) {
      checkExtensions(response, ["result", "capabilities"], asObject(response.result?.capabilities), context);
    }
    checkIcons(session, context);
  },
};

/** Returns whether the key is right whatever its value, so that it need not be looked at again. */
function checkMember(about: Message, body: string, meta: JsonObject, key: string, context: RuleContext): boolean {
  const value = meta[key];
  if (key === CAPABILITIES_KEY) {
    const capabilities = asObject(value);
    if (capabilities?.extensions) checkExtensions(about, [body, "_meta", key], capabilities, context);
    return false;
  }
  const isWellFormed = TRACE_FORMATS.get(key);
  if (isWellFormed) {
    if (!isModern(about) || isMasked(value) || (typeof value === "string" && isWellFormed(value))) return false;
    const message = say(
      `${key} is ${quote(value)}, which is not its W3C format.`,
      `${key} 的值是 ${quote(value)}，不符合 W3C 规定的格式。`,
    );
    context.report({ rule: traceContextInvalid, about, at: [body, "_meta", key], message, cause: key });
    return false;
  }
  if (isMetaKey(key)) return true;
  const message = say(
    `${quote(key)} is not a valid _meta key. One looks like "com.example/name".`,
    `${quote(key)} 不是合格的 _meta 字段名。合格的写法形如 "com.example/name"。`,
  );
  context.report({ rule: metaKeyInvalid, about, at: atKey(about.source, [body, "_meta", key]), message, cause: key });
  return false;
}

function checkExtensions(about: Message, path: Path, capabilities: JsonObject | undefined, context: RuleContext): void {
  for (const key in asObject(capabilities?.extensions)) {
    if (key.includes("/") && isMetaKey(key)) continue;
    const message = say(
      `${quote(key)} is not a valid name for an extension. One looks like "com.example/name".`,
      `${quote(key)} 不是合格的扩展名称。合格的写法形如 "com.example/name"。`,
    );
    context.report({
      rule: metaKeyInvalid,
      about,
      at: atKey(about.source, [...path, "extensions", key]),
      message,
      cause: key,
    });
  }
}

function isMetaKey(key: string): boolean {
  const slash = key.indexOf("/");
  const labels = slash < 0 ? [] : key.slice(0, slash).split(".");
  return (
    labels.every((label) => /^[a-z]([a-z\d-]*[a-z\d])?$/i.test(label)) &&
    /^([a-z\d]([\w.-]*[a-z\d])?)?$/i.test(key.slice(slash + 1))
  );
}

const TRACE_FORMATS: ReadonlyMap<string, (value: string) => boolean> = new Map([
  ["traceparent", (value) => /^(?!ff)[\da-f]{2}-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}(-|$)/.test(value)],
  ["tracestate", isListOfPairs],
  ["baggage", isListOfPairs],
]);

function isListOfPairs(value: string): boolean {
  return value.split(",").every((member) => /^$|^[^\s=]+\s*=/.test(member.trim()));
}

function checkIcons(session: Session, context: RuleContext): void {
  const check = (about: Message, owner: JsonObject | undefined, path: Path): void => {
    for (const [{ src }, index] of objectsIn(owner?.icons)) {
      const scheme = /^[a-z][a-z\d+.-]{0,30}:/i.exec(asString(src) ?? "")?.[0].toLowerCase();
      if (scheme === undefined || ["https:", "http:", "data:"].includes(scheme)) continue;
      const message = say(
        `A Client must refuse an icon at a ${scheme} address.`,
        `地址以 ${scheme} 开头的图标，Client 必须拒绝。`,
      );
      context.report({ rule: iconUnsafe, about, at: [...path, "icons", index, "src"], message, cause: scheme });
    }
  };
  for (const response of resultsOf(session, "initialize"))
    check(response, asObject(response.result?.serverInfo), ["result", "serverInfo"]);
  for (const [method, key] of LIST_MEMBERS) {
    for (const response of resultsOf(session, method)) {
      for (const [item, index] of objectsIn(response.result?.[key]))
        if (item.icons) check(response, item, ["result", key, index]);
    }
  }
}
