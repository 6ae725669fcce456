import { resolve } from "node:path";
import { listOf, quote, say, UserError, type Text } from "../core/base/text";
import type { Resolution } from "../live/index";
import { checkFile } from "./files";

/** What each entry of a configuration would start or contact, or only the entry that is named. */
export async function resolveEntries(
  path: string,
  wanted: string | undefined,
): Promise<{ name: string; resolution: Resolution }[]> {
  const file = checkFile(path);
  const entries = file.servers();
  const chosen = entries.filter(({ name }) => wanted === undefined || name === wanted);
  if (chosen.length === 0) {
    const names = entries.map(({ name }) => quote(name));
    throw new UserError(whyNone(names, wanted)).about(path);
  }
  const { resolveConfigured, thisComputer } = await import("../live/index");
  const surroundings = { file: resolve(path), ...thisComputer() };
  return chosen.map(({ index, name }) => ({
    name,
    resolution: resolveConfigured(file.settingsOfServer(index), surroundings),
  }));
}

function whyNone(names: readonly string[], wanted: string | undefined): Text {
  if (names.length === 0) {
    return say(
      "No Server was found in it. mcp-roundtrip check says whether it is a readable configuration.",
      "里面没有找到 Server。可以用 mcp-roundtrip check 看看它是不是一份能读通的配置。",
    );
  }
  const { en, zh } = listOf(names, "and");
  return say(
    `It has no Server named ${quote(wanted)}, only ${en}.`,
    `里面没有名为 ${quote(wanted)} 的 Server，只有 ${zh}。`,
  );
}
