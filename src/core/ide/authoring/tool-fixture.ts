import { asObject, asString, valueAt } from "../../base/json";
import { say, UserError } from "../../base/text";
import { modernMeta, request } from "../../lint/examples";
import { isUsable } from "../../present/catalogue/listings";
import type { ItemPlace } from "../../present/catalogue/types";
import type { ShownFile } from "../../present/shown/shown-file";
import { VERSION_KEY } from "../../protocol/meta-keys";
import { isModernRevision } from "../../protocol/revisions";
import { sampleObject } from "../../schema/sample";

/** Icons would bury the rest, and a key of the Server's own could be taken for one of the fixture's. */
const KEPT_OF_TOOL = ["name", "title", "description", "inputSchema", "outputSchema", "annotations", "execution"];

const NO_TOOL = say("There is no tool with a name at this place.", "这个位置上没有带名称的工具。");

/**
 * A fixture that calls a listed tool with its required arguments, and holds the tool's definition so that edits to them
 * are checked. It has no response, since only the Server can give one.
 */
export function fixtureForTool({ message, position }: ItemPlace, { messages, isHeldBack }: ShownFile): string {
  const page = isHeldBack ? undefined : messages[message];
  const tool = page && isUsable(page) ? asObject(valueAt(page.result, ["tools", position])) : undefined;
  const name = asString(tool?.name);
  if (!page || !tool || name === undefined) throw new UserError(NO_TOOL);

  const { revision } = page;
  const isModern = isModernRevision(revision);
  const params = {
    name,
    arguments: sampleObject(tool.inputSchema),
    task: !isModern && valueAt(tool, ["execution", "taskSupport"]) === "required" ? {} : undefined,
    _meta: isModern ? { ...modernMeta(), [VERSION_KEY]: revision } : undefined,
  };
  const fixture = {
    title: name,
    evidence: "design",
    protocolVersion: revision,
    request: request(1, "tools/call", params),
    tools: [Object.fromEntries(KEPT_OF_TOOL.map((key) => [key, tool[key]]))],
  };
  return `${JSON.stringify(fixture, undefined, 2)}\n`;
}
