// Names that the checker takes as they are, since any would be valid, but that are meant to match another name.

import { scopesOf } from "../../core";
import { asObject, asString, objectsIn, valueAt, type JsonObject } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { quote, say } from "../../core/base/text";
import { pathsIn } from "../lesson/paths";
import type { BuiltFile } from "./built-file";
import { keyToken, likelyMistake, valueToken, type LessonFault } from "./fault";

const ENTRY_KEYS = ["from", "server", "at", "headers"];

export function nameFaults(built: BuiltFile): LessonFault[] {
  return [...labelFaults(built), ...scopeFaults(built), ...entryFaults(built)];
}

function labelFaults({ values, originOf }: BuiltFile): LessonFault[] {
  const label = asString(values.labelArgument);
  const names = [...pathsIn(values).values()]
    .filter((path) => path.at(-1) === "arguments" || (path.at(-1) === "properties" && path.at(-2) === "inputSchema"))
    .flatMap((path) => Object.keys(asObject(valueAt(values, path)) ?? {}));
  if (label === undefined || names.includes(label)) return [];
  const message = say(
    `No call has an argument named ${quote(label)}, so the document label is never checked.`,
    `没有哪次调用带有名为 ${quote(label)} 的参数，所以文档标签永远不会被检查。`,
  );
  return [likelyMistake(valueToken(...originOf(["labelArgument"])), message, didYouMean(nearMiss(label, names)))];
}

function scopeFaults({ values, file, originOf }: BuiltFile): LessonFault[] {
  const granted = scopesOf(values.permission) ?? [];
  const tools = objectsIn(values.tools);
  const called = new Set<unknown>(file.exchanges().map(({ subject }) => subject));
  // A scope that some tool requires is spelt as it was meant.
  const required = new Set(tools.flatMap(([{ requires }]) => scopesOf(requires) ?? []));
  const unused = granted.filter((scope) => !required.has(scope));
  return tools
    .filter(([{ name }]) => called.has(name))
    .flatMap(([{ requires }, tool]) =>
      (scopesOf(requires) ?? []).flatMap((scope, index) => {
        const other = granted.includes(scope) ? undefined : nearMiss(scope, unused);
        if (other === undefined || areOfOneSeries(scope, other)) return [];
        return likelyMistake(
          valueToken(...originOf(["tools", tool, "requires", ...(Array.isArray(requires) ? [index] : [])])),
          say(
            `The tool requires ${quote(scope)}, but the permission says ${quote(other)}, so every call to it is denied.`,
            `这个工具需要 ${quote(scope)}，而权限里写的是 ${quote(other)}，所以对它的每次调用都会被拒绝。`,
          ),
        );
      }),
    );
}

/** As `class-a` and `class-b` are, or `level1` and `level2`. */
function areOfOneSeries(a: string, b: string): boolean {
  const serial = /\d+|(?<![a-z])[a-z](?![a-z])/gi;
  return a.replace(serial, "#") === b.replace(serial, "#") && a.toLowerCase() !== b.toLowerCase();
}

function entryFaults({ values, originOf }: BuiltFile): LessonFault[] {
  const entries = objectsIn(values.messages).filter(([entry]) => "message" in entry);
  const serverOf = ([entry]: [JsonObject, number]): string => asString(entry.server) ?? "";
  const counts = new Map<string, number>();
  for (const server of entries.map(serverOf)) counts.set(server, (counts.get(server) ?? 0) + 1);
  return entries.flatMap((item) => {
    const [[entry, index], server] = [item, serverOf(item)];
    const keys = Object.keys(entry).flatMap((key) => {
      const meant = didYouMean(nearMiss(key, ENTRY_KEYS));
      const unknown = say(`An entry has no key ${quote(key)}.`, `报文的外层没有 ${quote(key)} 这个字段。`);
      return meant ? likelyMistake(keyToken(...originOf(["messages", index, key])), unknown, meant) : [];
    });
    // `shop-1` beside `shop-2` is no typo.
    const meant = counts.get(server) === 1 && !/\d/.test(server) && didYouMean(nearMiss(server, counts.keys()));
    const alone = say(
      `No other message is with the Server ${quote(server)}.`,
      `没有别的报文属于 ${quote(server)} 这个 Server。`,
    );
    return meant
      ? [...keys, likelyMistake(valueToken(...originOf(["messages", index, "server"])), alone, meant)]
      : keys;
  });
}
