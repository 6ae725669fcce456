import { say, sentences, type Text } from "../base/text";
import { shownEvidence, wordsOfEvidence } from "../present/evidence";
import type { ShownFile } from "../present/shown/shown-file";

export interface Status {
  readonly text: Text;
  readonly explanation: Text;
}

/** The revision of the exchange at or above the cursor, and the file's evidence state. */
export function statusAt(file: ShownFile, offset: number): Status | undefined {
  const { messages, fixture, layout } = file;
  if (layout.kind === "configuration" || layout.kind === "lesson") return undefined;
  const message = messages.findLast(({ source }) => source.extent.start <= offset) ?? messages[0];
  const revision = message ? message.revision : fixture.protocolVersion;
  const { name, meaning } = wordsOfEvidence(shownEvidence(layout));
  return {
    text: say(`MCP ${revision ?? "revision unknown"} · ${name.en}`, `MCP ${revision ?? "协议版本未知"} · ${name.zh}`),
    explanation: sentences(
      revision
        ? say(`The exchange at the cursor follows revision ${revision}.`, `光标处的往返遵循协议版本 ${revision}。`)
        : say("Nothing here names a known revision.", "这里没有写明已知的协议版本。"),
      meaning,
      say("Click to show the diagram.", "点击可查看往返图。"),
    ),
  };
}
