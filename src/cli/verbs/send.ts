import { basename } from "node:path";
import { accepted } from "../../core/base/refusal";
import { say, UserError } from "../../core/base/text";
import { checkFile } from "../files";
import { comparisonLines } from "../formats/test-results";
import { text } from "../formats/text";
import { print, printAll } from "../output";
import { STANDARD_INPUT } from "../reading";
import { confirm, onInterrupt, SENDING_OPTIONS, targetOf, timeoutOf } from "../target";
import { EXIT, type Verb } from "../verb";

const USAGE = "FILE [--out FILE] [--timeout SECONDS] [--yes] [TARGET]";

const EXERCISE_NOT_SENT = say(
  "Nothing was sent. This file is an exercise: predict its verdicts in the editor, and send it from there.",
  "没有发送任何内容。这个文件是一道练习：请在编辑器里先做预测，再从那里发送。",
);

export const verb: Verb = {
  usage: USAGE,
  summary: say(
    "Send a file's requests to a Server, by default the practice Server, and record the responses.",
    "把文件里的请求发给 Server（默认是练习 Server），并录下真实的响应。",
  ),
  options: { out: { type: "string" }, ...SENDING_OPTIONS },
  async run(invocation) {
    const { options, operands, language } = invocation;
    const path = onlyFile(operands);
    const [target, timeoutSeconds] = [await targetOf(invocation), timeoutOf(invocation)];
    const file = checkFile(path);
    if (file.facts().isExercise) throw new UserError(EXERCISE_NOT_SENT);

    const live = await import("../../live/index");
    const plan = accepted(live.planSending(file.outgoing()));
    if (target) await confirm(invocation, live.describeTarget(target), live.describeCalls([plan]));

    const fixtureName = path === STANDARD_INPUT ? undefined : basename(path);
    const out = typeof options.out === "string" ? options.out : live.recordingPathFor(fixtureName ? path : "stdin");
    const sent = accepted(
      await live.send(plan, { target, out, fixtureName, timeoutSeconds, language, cancel: onInterrupt() }),
    );

    const recording = checkFile(sent.path);
    printAll(language, (write) => {
      text(write, language).add(sent.path, recording);
      write(`${sent.summary[language]}\n`);
    });
    const isClean = sent.status === "all-results" && recording.summary().errorCount === 0;
    const { differences } = isClean ? file.compareWithReal(sent.run) : { differences: [] };
    if (differences.length > 0)
      print(`\n${[DIFFERS[language], ...comparisonLines(path, differences, language)].join("\n")}\n`, language);
    return isClean ? EXIT.clean : EXIT.errors;
  },
};

const DIFFERS = say(
  "The real responses differ from the file's own. mcp-roundtrip test fails on this:",
  "真实的响应和文件里写的不一样。用 mcp-roundtrip test 测试时，这会算作未通过：",
);

function onlyFile([path, ...others]: readonly string[]): string {
  if (path !== undefined && others.length === 0) return path;
  throw new UserError(
    say(
      `Name one file, and put any Server's command after --. Usage: mcp-roundtrip send ${USAGE}`,
      `请给出一个文件；如果要指定 Server，把它的命令写在 -- 之后。用法：mcp-roundtrip send ${USAGE}`,
    ),
  );
}
