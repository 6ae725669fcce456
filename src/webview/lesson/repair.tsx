import type { VNode } from "preact";
import type { RepairState } from "../../classroom/lesson/repair";
import type { ExerciseView } from "../../classroom/lesson/view";
import { NOT_REPAIRED, REPAIRED } from "../../classroom/lesson/words";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { act } from "./host";
import { Changes, Findings } from "./parts";

export function TryRepair({ exercise: { obstacle } }: { exercise: ExerciseView }): VNode {
  const t = useText();
  return (
    <section class="row pending">
      <button
        class="primary big"
        disabled={obstacle !== undefined}
        onClick={() => act({ type: "check", prediction: {} })}
      >
        {t(say("Check my repair", "检查我的修改"))}
      </button>
      <span class="hint faint">
        {t(
          say(
            "Edit the file, and check as often as you like. Ids, methods, labels, tool names and the permission have to stay.",
            "直接在文件里改，检查多少次都可以。编号、方法名、文档标签、工具名和权限不能动。",
          ),
        )}
      </span>
    </section>
  );
}

export function RepairResult({ state }: { state: RepairState }): VNode {
  const t = useText();
  const { isDone, errors, expected, missing, locked, outside } = state;
  const part = (title: Text, items: readonly unknown[], body: VNode): VNode | false =>
    items.length > 0 && (
      <div>
        <h3>{t(title)}</h3>
        {body}
      </div>
    );
  return (
    <div class={`callout stack repair ${isDone ? "pass" : "warning"}`}>
      <b>{isDone ? `✓ ${t(REPAIRED)}` : t(NOT_REPAIRED)}</b>
      {isDone && expected.length === 0 && <p>{t(say("The checker reports no error.", "检查没有再发现错误。"))}</p>}
      {part(
        say("These are locked. Change them back:", "这些值不能改，请改回去："),
        locked,
        <Changes changes={locked} />,
      )}
      {part(
        say("These are no part of this repair. Change them back:", "这些地方不在要修的范围里，请改回去："),
        outside,
        <Changes changes={outside} />,
      )}
      {part(say("Errors to repair:", "还要修的错误："), errors, <Findings findings={errors} />)}
      {missing.length > 0 && (
        <p>
          {t(
            say(
              `Your version lets through what it should reject. Errors that should be reported and are not: ${missing.length}.`,
              `现在的写法放过了本该拒绝的内容：还有 ${missing.length} 个应当报出的错误没有报出来。`,
            ),
          )}
        </p>
      )}
      {part(say("Rejected, as the goal asks:", "按题目要求被拒绝的："), expected, <Findings findings={expected} />)}
      {!isDone && <p>{t(say("Edit the file, and you can check again.", "继续修改文件，就可以再检查一次。"))}</p>}
    </div>
  );
}
