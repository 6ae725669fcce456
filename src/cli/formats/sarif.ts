import { isAbsolute, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../../package.json";
import { ruleFamilies, type CheckedFile, type FileRange, type FindingView, type Severity } from "../../core";
import type { Language } from "../../core/base/text";
import { separated } from "../chunks";
import { findingsOf, type Format } from "./format";
import { troubleLines } from "./troubles";

const LEVELS: Readonly<Record<Severity, string>> = { error: "error", warning: "warning", info: "note" };
const LOG = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0" };

/** SARIF 2.1.0, for code scanning. */
export const sarif: Format = (write, language) => {
  const artifacts: object[] = [];
  const writeResult = separated(write, ",");
  return {
    add(path, file) {
      if (artifacts.length === 0) {
        const run = { tool: { driver: driverIn(language) }, columnKind: "utf16CodeUnits", results: [] };
        write(JSON.stringify({ ...LOG, runs: [run] }).slice(0, -"]}]}".length));
      }
      const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split(sep).map(encodeURIComponent).join("/");
      artifacts.push(artifactOf(path, uri, file, language));
      for (const finding of findingsOf(file)) writeResult(JSON.stringify(resultOf(finding, uri, language)));
    },
    end: () => write(`],"artifacts":${JSON.stringify(artifacts)}}]}\n`),
  };
};

function driverIn(language: Language): object {
  const rules = ruleFamilies()
    .flatMap((family) => family.rules)
    .map(({ name, title, why, next, source, severity }) => ({
      id: name,
      shortDescription: plain(title[language]),
      fullDescription: plain(why[language]),
      help: plain(next[language]),
      helpUri: source.url,
      defaultConfiguration: { level: LEVELS[severity] },
    }));
  return { name: "mcp-roundtrip", version, rules };
}

function artifactOf(path: string, uri: string, file: CheckedFile, language: Language): object {
  const [{ evidence }, summary] = [file.facts(), file.summary()];
  return {
    location: { uri },
    description: plain([summary.text[language], ...troubleLines(path, file, language)].join("\n")),
    properties: { evidence, checks: summary.totals, failed: summary.failedCount, unanswered: summary.unansweredCount },
  };
}

function resultOf(finding: FindingView, uri: string, language: Language): object {
  const at = ({ line, column, endLine, endColumn }: FileRange): object => ({
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  });
  return {
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: plain(finding.message[language]),
    locations: [at(finding)],
    relatedLocations: finding.related.map((other, id) => ({
      id,
      ...at(other),
      message: plain(other.message[language]),
    })),
  };
}

/**
 * Even SARIF's plain text reads `{0}` as a placeholder and `[text](target)` as a link. Braces are doubled (3.11.5).
 * Brackets and backslashes are escaped only inside a link (3.11.6), so a space keeps one from forming.
 */
function plain(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}
