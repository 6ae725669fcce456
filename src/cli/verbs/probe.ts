import { existsSync } from "node:fs";
import { CheckedFile } from "../../core";
import { accepted } from "../../core/base/refusal";
import { quote, say, UserError, type Language, type Text } from "../../core/base/text";
import type { Probed, Target } from "../../live/index";
import { resolveEntries } from "../configured-targets";
import { catalogueText } from "../formats/catalogue";
import { closingLines } from "../formats/text";
import { print } from "../output";
import { confirm, onInterrupt, SENDING_OPTIONS, targetOf, timeoutOf } from "../target";
import { findingLine, paint } from "../terminal";
import { complain, EXIT, type Invocation, type Verb } from "../verb";

const USAGE = "[--out FILE] [--timeout SECONDS] [--yes] (TARGET | CONFIG [NAME])";
const SCRIPT = /\.(?:[cm]?[jt]s|py|jar|exe)$/i;

/** `name` is that of a configuration's entry. */
interface Candidate {
  readonly name?: string;
  readonly target: Target;
  readonly description: Text;
}

export const verb: Verb = {
  usage: USAGE,
  summary: say(
    "Connect to a Server and list all that it offers, without calling a tool; or say why it cannot be reached.",
    "连接 Server，列出它提供的全部内容，不调用任何工具；连不上时说明原因。",
  ),
  options: { out: { type: "string" }, ...SENDING_OPTIONS },
  async run(invocation) {
    const { options, language } = invocation;
    const timeoutSeconds = timeoutOf(invocation);
    const { candidates, refusals } = await candidatesOf(invocation);
    for (const refusal of refusals) complain(refusal[language]);
    if (candidates.length === 0) return EXIT.couldNotRun;
    const live = await import("../../live/index");
    await confirm(invocation, ...candidates.map(({ description }) => description), live.WHAT_PROBE_SENDS);

    const [cancel, out] = [onInterrupt(), typeof options.out === "string" ? options.out : undefined];
    let status: number = EXIT.clean;
    for (const [index, { name, target }] of candidates.entries()) {
      if (cancel.aborted) return EXIT.errors;
      if (name !== undefined) print(`${index > 0 ? "\n" : ""}${paint("strong", `== ${quote(name)} ==`)}\n`, language);
      const probed = accepted(await live.probe(target, { timeoutSeconds, language, cancel, out }));
      const recording = new CheckedFile(probed.recording, { name: "probe.mcp.jsonl" });
      print(reportOf(probed, recording, language), language);
      if (probed.status !== "listed" || recording.summary().errorCount > 0) status = EXIT.errors;
    }
    return refusals.length > 0 ? EXIT.couldNotRun : status;
  },
};

async function candidatesOf(invocation: Invocation): Promise<{ candidates: Candidate[]; refusals: Text[] }> {
  const [path, wanted, ...others] = invocation.operands;
  const target = await targetOf(invocation);
  // A bare command or URL would otherwise be reported as a missing configuration.
  const isBareTarget = path !== undefined && (SCRIPT.test(path) || (!existsSync(path) && !/\.json\w?$/i.test(path)));
  if (others.length > 0 || isBareTarget || (path === undefined) === (target === undefined)) {
    throw new UserError(
      say(
        `Give one of these: a command after --, a --url, or a configuration. For example: mcp-roundtrip probe "--" node server.js\nUsage: mcp-roundtrip probe ${USAGE}`,
        `请给出以下三者之一：-- 之后的命令、--url，或一份配置。例如：mcp-roundtrip probe "--" node server.js\n用法：mcp-roundtrip probe ${USAGE}`,
      ),
    );
  }
  const { describeTarget } = await import("../../live/index");
  const candidates: Candidate[] = target ? [{ target, description: describeTarget(target) }] : [];
  const refusals: Text[] = [];
  for (const { name, resolution } of path === undefined ? [] : await resolveEntries(path, wanted)) {
    if ("refusal" in resolution) {
      refusals.push(new UserError(resolution.refusal).about(name).text);
    } else {
      const lines = (language: Language): string =>
        [quote(name), ...resolution.lines.map((line) => line[language])].join("\n  ");
      candidates.push({
        name,
        target: resolution.target,
        description: say(lines("en"), lines("zh")),
      });
    }
  }
  return { candidates, refusals };
}

/** The catalogue shows the findings about its items. The others follow it, the cause of a failure among them. */
function reportOf({ summary, path }: Probed, recording: CheckedFile, language: Language): string {
  const catalogue = recording.catalogue();
  const items = catalogue?.servers.flatMap(({ lists }) => lists).flatMap((list) => list.items) ?? [];
  const shown = new Set(items.flatMap(({ findings }) => findings).map(({ index }) => index));
  const others = recording.findings().filter(({ index }) => !shown.has(index));
  const lines = [
    ...others.map((finding) => findingLine(finding, language)),
    summary[language],
    ...closingLines(path, recording, language),
  ];
  return `${catalogue ? `${catalogueText(catalogue, language)}\n` : ""}${lines.join("\n")}\n`;
}
