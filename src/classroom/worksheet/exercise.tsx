import type { JSX } from "preact";
import { CHECK_NAMES, CHECK_TITLES, VERDICT_STATES, VERDICT_WORDS, type CheckName } from "../../core";
import { say, type Text } from "../../core/base/text";
import { checksOf, planOf, solvedValuesOf, startValuesOf, textOfFixture } from "../lesson/exercise";
import { Places } from "../lesson/places";
import { describeChange, differences } from "../lesson/values";
import { State } from "../page";
import { Findings, Misreading, PlaceName, Titled, WritingLines, type Sheet, type StepProps } from "./parts";

const CHECK_MEANINGS: Readonly<Record<CheckName, Text>> = {
  structure: say(
    "Are the fields written correctly? For a tool: is it listed, and do the values given to it fit its `inputSchema`?",
    "字段写对了吗？如果是调用工具：工具在清单里吗？交给它的值符合它的 `inputSchema` 吗？",
  ),
  permission: say(
    "Does what the user allows (`permission`) cover what the tool needs (`requires`)?",
    "用户给的权限（`permission`）够不够工具的需要（`requires`）？",
  ),
  id: say("Does the response carry the same `id` as the request?", "响应的 `id` 和请求的 `id` 一样吗？"),
  label: say(
    "Does the response name the same document that the request asks for?",
    "响应标明的文档，是请求要的那一份吗？",
  ),
};

const HOW_TO_PREDICT = say(
  "Tick your prediction for each check. “Unchecked” means that it cannot be decided: there is nothing to compare, or the call has already stopped. Your teacher then gives the results.",
  "先给每项检查勾选你的预测。“未检查”表示没法判断：没有东西可比，或者调用在前面已经停下了。预测之后，再记下老师公布的结果。",
);

export function checksAskedIn({ step, sheet: { lesson, language } }: StepProps): readonly CheckName[] {
  return planOf(lesson, step, language)?.checks ?? [];
}

/** Explains the checks that this sheet asks about. */
export function CheckGuide({ sheet }: { sheet: Sheet }): JSX.Element {
  const asked = new Set(sheet.steps.flatMap((step) => checksAskedIn({ step, sheet })));
  return (
    <section class="guide">
      <div>{HOW_TO_PREDICT[sheet.language]}</div>
      {CHECK_NAMES.filter((check) => asked.has(check)).map((check) => (
        <div>
          <Titled title={CHECK_TITLES[check]} words={CHECK_MEANINGS[check]} sheet={sheet} />
        </div>
      ))}
    </section>
  );
}

export function BlankExercise({ step, sheet }: StepProps): JSX.Element {
  const { lesson, language } = sheet;
  const { build, change = {}, repair, realCall } = step.exercise ?? {};
  const places = repair && new Places(textOfFixture(startValuesOf(lesson, step, language)));
  return (
    <>
      {build && (
        <table class="values">
          {Object.keys(change).map((path) => (
            <tr>
              <td>
                <PlaceName path={path} sheet={sheet} />
              </td>
              <td class="quiet">{say("I write:", "我填的值：")[language]}</td>
            </tr>
          ))}
        </table>
      )}
      {places && (
        <div class="together">
          <Findings findings={places.file.findings()} places={places} title={REPORTED} sheet={sheet} />
          <h3>{say("Write what you would change or add, and where.", "写出你要在哪里改什么、加什么。")[language]}</h3>
          <WritingLines count={4} />
        </div>
      )}
      <PredictionGrid checks={checksAskedIn({ step, sheet })} sheet={sheet} />
      {realCall && <p class="quiet">{REAL_CALL[language]}</p>}
    </>
  );
}

const REPORTED = say("The checker reports", "检查工具报告的问题");
const REAL_CALL = say(
  "The real call needs a computer. Without one, your teacher shows or tells you the real response.",
  "真实调用需要电脑。没有电脑时，请看老师演示，或听老师说明真实的响应。",
);

function PredictionGrid({ checks, sheet: { language } }: { checks: readonly CheckName[]; sheet: Sheet }): JSX.Element {
  if (checks.length === 0) return <></>;
  return (
    <table class="grid together">
      <tr>
        <th />
        {checks.map((check) => (
          <th>{CHECK_TITLES[check][language]}</th>
        ))}
      </tr>
      <tr>
        <th>{say("I predict", "我的预测")[language]}</th>
        {checks.map(() => (
          <td>
            {VERDICT_STATES.map((state) => (
              <span class="option">{`☐ ${VERDICT_WORDS[state][language]}`}</span>
            ))}
          </td>
        ))}
      </tr>
      <tr class="result">
        <th>{say("Result", "检查结果")[language]}</th>
        {checks.map(() => (
          <td />
        ))}
      </tr>
    </table>
  );
}

/** The verdicts and findings come from checking the finished exercise, so they follow any edit of the lesson. */
export function ExerciseKey({ step, sheet }: StepProps): JSX.Element {
  const { lesson, language } = sheet;
  const { request, repair, confusions } = step.exercise ?? {};
  const solved = solvedValuesOf(lesson, step, language);
  const text = textOfFixture(solved);
  const places = new Places(text);
  const checks = checksOf(text, request);
  const rows = checksAskedIn({ step, sheet }).flatMap((name) => (checks ? { name, ...checks[name] } : []));
  const findings = places.file
    .findings()
    .filter(({ message }) => !rows.some(({ reason }) => reason.en.includes(message.en)));
  const title = repair ? say("The checker still reports", "修好之后，检查工具仍会报告") : REPORTED;
  return (
    <>
      {repair && <h3>{say("One way to repair it", "一种修法")[language]}</h3>}
      {differences(startValuesOf(lesson, step, language), solved).map((change) => (
        <div class="answer">
          <PlaceName path={change.path} sheet={sheet} /> {describeChange(change)}
        </div>
      ))}
      {rows.length > 0 && (
        <table class="verdicts">
          {rows.map(({ name, state, reason }) => (
            <tr>
              <th>{CHECK_TITLES[name][language]}</th>
              <td>
                <State state={state} />
              </td>
              <td>
                {reason[language]}
                <Misreading confusion={confusions?.[name]} sheet={sheet} />
              </td>
            </tr>
          ))}
        </table>
      )}
      <Findings findings={findings} places={places} title={title} sheet={sheet} />
    </>
  );
}
