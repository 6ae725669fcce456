import { applyEdits, format } from "jsonc-parser";
import { insertion, type Edit } from "../../base/span";
import { say, UserError } from "../../base/text";
import { onOneLine } from "../../formats/own/write-entry";
import { sameRequestIn } from "../../present/same-request";
import type { ShownFile } from "../../present/shown/shown-file";
import type { ShownMessage } from "../../present/shown/shown-message";

const NOT_EDITABLE = say(
  "Only a readable fixture can take the real responses, and not a recording, a log or an exercise.",
  "只有能读通的样例才能存入真实的响应；录制记录、日志和练习都不行。",
);
const NOTHING_TO_KEEP = say(
  "The recording holds no response to a request of this fixture as it is now. Send the fixture again.",
  "录制记录里没有与样例现在的请求对应的响应。请重新发送这个样例。",
);

/** Puts each real response, masked, in the place of the fixture's own or after its request. Nothing else changes. */
export function editsToKeepResponses(fixture: ShownFile, recording: ShownFile): Edit[] {
  const { kind, evidence, isReadable, isExercise } = fixture.layout;
  fixture.refuseIfHeldBack();
  if (kind !== "messages" || evidence === "recorded" || !isReadable || isExercise) throw new UserError(NOT_EDITABLE);

  const edits = fixture.exchanges.flatMap((own): Edit | [] => {
    const real = sameRequestIn(recording, own);
    const json = real?.link === "matched" && real.response?.condition === "whole" && real.response.json("plain");
    // A fixture that shows a wrong id or a denial does so on purpose.
    if (!json || own.isDenied || own.link === "mismatched") return [];
    if (own.response) return { span: own.response.source.valueSpan(), text: laidOut(json, own.response, fixture) };
    const added = separatorAfter(own.request, fixture) + laidOut(json, own.request, fixture);
    return insertion(own.request.source.extent.end, added);
  });
  if (edits.length === 0) throw new UserError(NOTHING_TO_KEEP);
  // It is no longer a sketch. A copy can be edited, so it is fixed material rather than a recording.
  const stated = evidence === "design" ? fixture.fixture.settings.get("evidence") : undefined;
  return stated ? [{ span: stated.source.valueSpan(), text: '"fixed"' }, ...edits] : edits;
}

function separatorAfter(request: ShownMessage, file: ShownFile): string {
  const { start } = request.source.extent;
  const lineBreak = lineBreakAt(request, file);
  if (request.fixture.settings.get("request")?.source.extent.start === start) return `,${lineBreak}"response": `;
  const isTopLevel = file.layout.values.some((value) => value.start === start);
  return isTopLevel ? lineBreak : `,${lineBreak}`;
}

/** On one line beside a message that has one line, and else indented as that message is. */
function laidOut(json: string, beside: ShownMessage, file: ShownFile): string {
  const { start, end } = beside.source.extent;
  if (!file.layout.text.slice(start, end).includes("\n")) return onOneLine(json);
  const indented = applyEdits(json, format(json, undefined, { tabSize: 2, insertSpaces: true, eol: "\n" }));
  return indented.replaceAll(/\r?\n/g, lineBreakAt(beside, file));
}

/** A line break, and the indentation of the line on which a message begins. */
function lineBreakAt({ source }: ShownMessage, { layout: { text, lines } }: ShownFile): string {
  const line = lines.spanOf(lines.lineAt(source.extent.start));
  const indentation = /^[ \t]*/.exec(text.slice(line.start, source.extent.start))?.[0] ?? "";
  return `${text[line.end] === "\r" ? "\r\n" : "\n"}${indentation}`;
}
