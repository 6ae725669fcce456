import { Fragment, h } from "preact";
import { toXml } from "../../diagram/xml";
import { chunksFrom, separated, type Write } from "../chunks";

/** A suite begins with its totals, so its cases wait until the end. */
export interface TestCase {
  readonly xml: readonly Buffer[];
  readonly status: "passed" | "failed" | "skipped";
}

interface CaseFacts extends Pick<TestCase, "status"> {
  readonly name: string;
  readonly seconds?: number;
  /** Why it failed or was skipped. */
  readonly message: string;
  readonly failure: { readonly type: string | undefined; readonly lines: Iterable<string> };
  readonly output: Iterable<string>;
}

export function junitCase({ name, seconds, status, message, failure, output }: CaseFacts): TestCase {
  const xml = chunksFrom((write) => {
    write(startTag("testcase", { name, classname: "mcp-roundtrip", time: seconds?.toFixed(3) }));
    if (status === "failed") writeElement(write, "failure", { message, type: failure.type }, failure.lines);
    if (status === "skipped") writeElement(write, "skipped", { message }, []);
    writeElement(write, "system-out", {}, output);
    write("</testcase>");
  });
  return { xml, status };
}

export function writeSuite(write: Write, cases: readonly TestCase[]): void {
  const count = (wanted: TestCase["status"]): number => cases.filter(({ status }) => status === wanted).length;
  const totals = { name: "mcp-roundtrip", tests: cases.length, failures: count("failed"), errors: 0 };
  write('<?xml version="1.0" encoding="UTF-8"?>\n');
  write(startTag("testsuites", totals) + startTag("testsuite", { ...totals, skipped: count("skipped") }));
  for (const { xml } of cases) for (const chunk of xml) write(chunk.toString());
  write("</testsuite></testsuites>\n");
}

function writeElement(write: Write, tag: string, attributes: object, lines: Iterable<string>): void {
  write(startTag(tag, attributes));
  const writeLine = separated(write, "\n");
  for (const line of lines) writeLine(toXml(h(Fragment, {}, line)));
  write(`</${tag}>`);
}

function startTag(tag: string, attributes: object): string {
  return toXml(h(tag, attributes)).slice(0, -`</${tag}>`.length);
}
