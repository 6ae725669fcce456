import { MESSAGE_FILE } from "../../core";
import { counted, say, type Text } from "../../core/base/text";
import type { Target } from "../../live/index";
import { checkFile, checkWithProgress } from "../files";
import { findFiles } from "../folders";
import { resultLines, statusOf, writeAsJunit, type TestResult } from "../formats/test-results";
import { runJob } from "../long-job";
import { print, printAll } from "../output";
import { progressOf, type Stage } from "../progress";
import { confirm, onInterrupt, SENDING_OPTIONS, targetOf, timeoutOf } from "../target";
import { choice, EXIT, type Invocation, type Verb } from "../verb";

const OFFLINE = say("No Server was contacted.", "没有连接任何 Server。");
const LIVE = say("The files' requests were sent to a real Server.", "文件里的请求发给了真实的 Server。");
const NO_EXPECT = say('It is an exercise, or has no "expect".', '它是练习，或者没有 "expect"。');

export const verb: Verb = {
  usage: "PATH… [--format text|junit] [--timeout SECONDS] [--yes] [TARGET]",
  summary: say(
    "Send each file's requests to a Server, and compare its responses with the file's own. With no target, check each \"expect\" offline.",
    '把每个文件里的请求发给 Server，并将它的响应和文件里写的相比较。不指定 TARGET 时，只离线核对各个 "expect"。',
  ),
  options: { format: { type: "string" }, ...SENDING_OPTIONS },
  async run(invocation) {
    const { options, operands, language } = invocation;
    const isText = choice("format", options.format, ["text", "junit"]) === "text";
    const target = await targetOf(invocation);
    const paths = findFiles(operands, MESSAGE_FILE);
    const printLines = (lines: readonly string[]): void => print(`${lines.join("\n")}\n`, language);

    const results: TestResult[] = [];
    const add = (result: TestResult): void => {
      results.push(result);
      if (isText && (target || !result.isSkipped)) printLines(resultLines(result, language));
    };
    const finish = (): number => {
      const count = (status: string): number => results.filter((result) => statusOf(result) === status).length;
      const [passed, failed, skipped] = [count("passed"), count("failed"), count("skipped")];
      if (isText) printLines(closingLines(passed, failed, skipped, target).map((line) => line[language]));
      else printAll(language, (write) => writeAsJunit(write, results, target ? LIVE : OFFLINE, language));
      return passed > 0 && failed === 0 ? EXIT.clean : EXIT.errors;
    };
    if (target) {
      for await (const result of testAgainst(target, paths, invocation)) add(result);
      return finish();
    }
    return runJob(paths, language, () => {
      paths.forEach((path, index) => add(testOffline(path, progressOf(path, language, index, paths.length))));
      return finish();
    });
  },
};

function testOffline(path: string, tell: (stage: Stage) => void): TestResult {
  const differences = checkWithProgress(path, tell).compareWithExpected()?.differences;
  return differences ? { path, differences } : { path, differences: [], isSkipped: true, remark: NO_EXPECT };
}

async function* testAgainst(
  target: Target,
  paths: readonly string[],
  invocation: Invocation,
): AsyncGenerator<TestResult> {
  const timeoutSeconds = timeoutOf(invocation);
  const live = await import("../../live/index");
  const tests = paths.flatMap((path) => {
    const file = checkFile(path);
    // What `send` left beside a fixture would make its calls a second time, and expect whatever came back then.
    const isByProduct = file.facts().sentFixture !== undefined && !invocation.operands.includes(path);
    return isByProduct ? [] : { path, test: live.prepareTest(file) };
  });
  const plans = tests.flatMap(({ test }) => test.plan ?? []);
  if (plans.length > 0) await confirm(invocation, live.describeTarget(target), live.describeCalls(plans));

  const options = { timeoutSeconds, language: invocation.language, cancel: onInterrupt() };
  for (const { path, test } of tests) {
    const started = performance.now();
    const result = await test.run(target, options);
    yield { path, ...result, seconds: (performance.now() - started) / 1000 };
  }
}

function closingLines(passed: number, failed: number, skipped: number, target: Target | undefined): Text[] {
  const why = target
    ? say(".", "。")
    : say(' (exercises, and files with no "expect").', '（练习，以及没有 "expect" 的文件）。');
  const nothing = target
    ? say(
        "No file has a request that may be sent, so nothing was tested.",
        "没有哪个文件里有可以发送的请求，所以什么都没有测试。",
      )
    : say(
        'No fixture has "expect", so nothing was tested. To test a Server, add its command after --, or its --url.',
        '没有带 "expect" 的样例，所以什么都没有测试。要测试 Server，请在 -- 之后加上它的命令，或用 --url 给出它的地址。',
      );
  return [
    skipped > 0 && say(`Left out: ${counted(skipped, "file")}${why.en}`, `略过了 ${skipped} 个文件${why.zh}`),
    passed + failed === 0 ? nothing : target ? LIVE : OFFLINE,
    say(`${passed} passed, ${failed} failed`, `${passed} 个通过，${failed} 个未通过`),
  ].filter((line) => line !== false);
}
