import { asObject, asString, type Json, type JsonObject } from "../base/json";
import { memoize } from "../base/memoize";
import { quote, say, shorten, verbatim, type Text } from "../base/text";
import { fieldsIn, listedIn, mediaIn, serverNameIn, textsIn } from "./result-contents";
import type { ShownMessage } from "./shown/shown-message";

const LONGEST_TEXT = 120;

/** What a response or a notification holds, in the few words that fit on its arrow. */
export const previewOf = memoize((message: ShownMessage): Text | undefined => {
  const { kind, condition, isWithheld } = message;
  if (kind === "request" || isWithheld || condition === "unreadable") return undefined;
  if (kind === "notification") return previewOfNotification(message);
  const { error, result } = message;
  if (error && !result) {
    const code = error.code === undefined ? "" : ` ${quote(error.code)}`;
    // The TypeScript SDK repeats the code at the start of the message.
    return labelled(say(`error${code}`, `错误${code}`), asString(error.message)?.replace(`MCP error${code}: `, ""));
  }
  if (result?.isError === true) return labelled(say("tool error", "工具出错"), textsIn(result)[0]);
  if (message.isOutsized) return say("too large to check", "太大，无法检查");
  if (condition === "partial") return say("only partly in the log", "日志里只有一部分");
  return result && previewOfResult(result, message);
});

function previewOfResult(result: JsonObject, message: ShownMessage): Text {
  const { method, transport } = message;
  if (result.resultType === "input_required") return say("asks for more input", "要求补充信息");
  const task = asObject(result.task) ?? (result.taskId === undefined ? undefined : result);
  if (task) return labelled(say("task", "任务"), task.status);
  const listed = listedIn(result, message);
  if (listed) return listed.count;
  const name = serverNameIn(result, method) ?? (method === "elicitation/create" ? oneLine(result.action) : "");
  if (name) return verbatim(name);

  // The quotation marks keep a result's own words apart from ours.
  const [text, media] = [oneLine(textsIn(result)[0]), mediaIn(result)];
  if (text) return media ? say(`${media.en} · “${text}”`, `${media.zh} · “${text}”`) : verbatim(`“${text}”`);
  if (media) return media;
  const fields = fieldsIn(asObject(result.structuredContent) ?? result);
  if (fields) return say(`result with ${fields.en}`, `结果含 ${fields.zh}`);
  return transport.elided ? say("content left out", "内容已省略") : say("empty result", "空结果");
}

function previewOfNotification(message: ShownMessage): Text | undefined {
  const { level, data, progress, total, status, reason, message: words } = message.params ?? {};
  switch (message.method) {
    case "notifications/message":
      return labelled(verbatim(oneLine(level) || "?"), asObject(data)?.message ?? data);
    case "notifications/progress":
      return labelled(verbatim([progress ?? "?", total ?? []].flat().map(quote).slice(0, 2).join("/")), words);
    case "notifications/cancelled": {
      const id = quote(message.idAt(["params", "requestId"]) ?? null);
      return labelled(say(`request ${id}`, `请求 ${id}`), reason);
    }
    default:
      return oneLine(status) ? verbatim(oneLine(status)) : undefined;
  }
}

function labelled(label: Text, value: Json | undefined): Text {
  const text = oneLine(value);
  return text ? say(`${label.en}: ${text}`, `${label.zh}：${text}`) : label;
}

/** Empty for anything but a text. */
function oneLine(value: Json | undefined): string {
  const start = (asString(value) ?? "").trimStart().slice(0, 8 * LONGEST_TEXT);
  return shorten(start.replace(/\s+/g, " ").trimEnd(), LONGEST_TEXT);
}
