import type { VNode } from "preact";
import type { ExerciseView, Obstacle } from "../../classroom/lesson/view";
import { CHECK_TITLES } from "../../core";
import { counted, say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { act } from "./host";
import { Button, CarefulButton, Changes } from "./parts";

export function FileBar({ exercise, needsEdit }: { exercise: ExerciseView; needsEdit?: boolean }): VNode {
  const t = useText();
  const { obstacle, round, changes, isCounted, marking, checks } = exercise;
  return (
    <section
      class={needsEdit ? "exercise-file pending" : "exercise-file"}
      aria-label={t(say("The exercise file", "练习文件"))}
    >
      <div class="row">
        {exercise.permissions.length > 0 && !marking && <Permission exercise={exercise} />}
        <span class="row">
          <Button label={say("Show the file", "显示文件")} action={{ type: "showFile" }} />
          {!marking && <Button label={say("Add a note", "加批注")} action={{ type: "addNote" }} />}
          <Restore exercise={exercise} />
        </span>
      </div>
      <div role="status" class="stack">
        {obstacle ? (
          <Unreadable exercise={exercise} obstacle={obstacle} />
        ) : (
          <div class="since">
            <span class="faint">{t(say("Since the start:", "和起点相比："))}</span>
            <Changes changes={changes} />
          </div>
        )}
        {isCounted && checks.length > 0 && changes.length > 1 && !round && (
          <p class="callout warning">
            ⚠{" "}
            {t(
              say(
                `You changed ${changes.length} values. You can still check, but with one change it is easier to see what caused the result.`,
                `你改了 ${changes.length} 处。仍然可以检查，不过每轮只改一处，才容易看清结果是哪一处造成的。`,
              ),
            )}
          </p>
        )}
      </div>
    </section>
  );
}

export function Restore({ exercise: { noteCount } }: { exercise: ExerciseView }): VNode {
  const warning = say(
    `Restoring also takes your ${counted(noteCount, "note")} out of the file. Your hand-in keeps every note and round.`,
    `恢复之后，文件里你写的 ${noteCount} 条批注也会去掉。批注和做过的各轮都仍然留在你的作业里。`,
  );
  return (
    <CarefulButton
      label={say("Restore the step's start", "恢复到本步起点")}
      warning={noteCount > 0 ? warning : undefined}
      action={{ type: "restore" }}
    />
  );
}

function Permission({ exercise: { permissions, obstacle } }: { exercise: ExerciseView }): VNode {
  const t = useText();
  // The scopes are English words, so only Chinese needs a gloss.
  const glosses = new Map([
    ["none", say("", "不允许")],
    ["read", say("", "可读取")],
    ["write", say("", "可写入")],
    ["read + write", say("", "可读写")],
  ]);
  return (
    <div class="row grow" role="radiogroup" aria-labelledby="permission">
      <b id="permission">{t(CHECK_TITLES.permission)}</b>
      {permissions.map(({ name, value, isChosen }) => (
        <label key={name} class="choice">
          <input
            type="radio"
            name="permission"
            checked={isChosen}
            disabled={obstacle !== undefined}
            onChange={() => act({ type: "permit", permission: value })}
          />
          <code>{name}</code> {t(glosses.get(name) ?? say("", ""))}
        </label>
      ))}
    </div>
  );
}

function Unreadable({ exercise, obstacle }: { exercise: ExerciseView; obstacle: Obstacle }): VNode {
  const { message, line, quickFix } = obstacle;
  const t = useText();
  return (
    <div class="callout warning">
      <b>
        ⚠ {t(say("The file cannot be checked yet. ", "文件暂时没法检查。"))}
        {exercise.checks.length > 0 && t(say("Your prediction is kept.", "你的预测会保留。"))}
      </b>
      <p>
        {line !== undefined && t(say(`Line ${line}: `, `第 ${line} 行：`))}
        {t(message)}
      </p>
      <div class="row">
        {line !== undefined && (
          <Button label={say(`Go to line ${line}`, `去第 ${line} 行`)} action={{ type: "showFile" }} />
        )}
        {quickFix && <Button label={quickFix} action={{ type: "quickFix" }} />}
      </div>
      <div class="row">
        {t(say("Too mixed up to fix?", "改乱了，修不回来？"))}
        <Restore exercise={exercise} />
      </div>
    </div>
  );
}
