import { h, type VNode } from "preact";
import { toXml } from "../../diagram/xml";

export interface TestCase {
  readonly node: VNode;
  readonly status: "passed" | "failed" | "skipped";
}

interface CaseFacts extends Pick<TestCase, "status"> {
  readonly name: string;
  readonly seconds?: number;
  /** Why it failed or was skipped. */
  readonly message: string;
  readonly failure: { readonly type: string | undefined; readonly lines: readonly string[] };
  readonly output: readonly string[];
}

export function junitCase({ name, seconds, status, message, failure, output }: CaseFacts): TestCase {
  const node = h(
    "testcase",
    { name, classname: "mcp-roundtrip", time: seconds?.toFixed(3) },
    status === "failed" && h("failure", { message, type: failure.type }, failure.lines.join("\n")),
    status === "skipped" && h("skipped", { message }),
    h("system-out", {}, output.join("\n")),
  );
  return { node: node as VNode, status };
}

export function junitSuite(cases: readonly TestCase[]): string {
  const count = (wanted: TestCase["status"]): number => cases.filter(({ status }) => status === wanted).length;
  const totals = { name: "mcp-roundtrip", tests: cases.length, failures: count("failed"), errors: 0 };
  const suite = h(
    "testsuite",
    { ...totals, skipped: count("skipped") },
    cases.map(({ node }) => node),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${toXml(h("testsuites", totals, suite) as VNode)}\n`;
}
