import { asArray, asObject, asString, type Json } from "../../base/json";
import { EVIDENCE_STATES, isTextList, scopesOf, type Fixture, type Setting } from "../../model/fixture";
import { asRevision } from "../../protocol/revisions";
import type { FixtureKeyName } from "../../syntax/fixture-keys";

export function fixtureOf(settings: ReadonlyMap<string, Setting>): Fixture {
  const valueOf = (key: FixtureKeyName): Json | undefined => {
    const setting = settings.get(key);
    return setting?.isReadable ? setting.value : undefined;
  };
  const [expect, varies] = [valueOf("expect"), valueOf("varies")];
  return {
    settings,
    title: asString(valueOf("title")),
    task: asString(valueOf("task")),
    permission: scopesOf(valueOf("permission")),
    tools: asArray(valueOf("tools")),
    labelArgument: asString(valueOf("labelArgument")) ?? "doc_id",
    protocolVersion: asRevision(valueOf("protocolVersion")),
    evidence: EVIDENCE_STATES.find((state) => state === valueOf("evidence")),
    expect: isTextList(expect) ? expect : undefined,
    varies: isTextList(varies) ? varies : undefined,
    recording: asObject(valueOf("recording")),
  };
}
