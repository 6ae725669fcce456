import type { VNode } from "preact";
import { say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import type { RunScreen } from "../../classroom/controller/messages";
import { act } from "./host";
import { HAND_IN, titleOf } from "./navigation";
import { Button, Heading } from "./parts";

export const SAVE_COPY = say("Save a copy to…", "把副本存到…");

export function HandIn({ screen: { steps, path, failure, isTrial, isDownloaded } }: { screen: RunScreen }): VNode {
  const t = useText();
  const open = steps.flatMap((step, index) => (step.isDone || step.isOptional ? [] : { step, index }));
  const where = failure
    ? say(
        "This file is out of date. Save a copy somewhere else, and hand that in.",
        "这个文件不是最新的。请把副本存到别处，再交那份副本。",
      )
    : say(
        "All your work is saved in this one file. Give it to your teacher.",
        "你的全部作业都保存在这一个文件里，把它交给老师就行。",
      );
  const downloaded = say(
    "Your browser has downloaded all your work as this one file, usually into Downloads. Give it to your teacher.",
    "浏览器已经把你的全部作业下载成这一个文件，通常在“下载”文件夹里。把它交给老师就行。",
  );
  const saved = isDownloaded ? downloaded : where;
  const trial = say(
    "This is a teacher's trial. It holds no student's work, and the review does not count it.",
    "这是教师试做，里面没有任何学生的作业，全班汇总也不会统计它。",
  );
  return (
    <>
      <Heading text={HAND_IN} />
      <p class="instruction">{t(isTrial ? trial : saved)}</p>
      <p class="callout info">
        <code>{path}</code>
      </p>
      <div class="row big">
        <Button
          isPrimary
          label={isDownloaded ? say("Download it again", "再下载一次") : SAVE_COPY}
          action={{ type: "saveCopy" }}
        />
        <Button label={say("Save as a readable page…", "存为便于阅读的网页…")} action={{ type: "savePage" }} />
        <Button label={say("Take another lesson", "选另一节课")} action={{ type: "nextLesson" }} />
      </div>
      {open.length > 0 && (
        <section class="stack">
          <h2>{t(say("Not finished yet", "还没做完的步骤"))}</h2>
          <div class="row">
            {open.map(({ step, index }) => (
              <button disabled={!step.isReachable} onClick={() => act({ type: "go", step: step.id })}>
                {t(titleOf(step, index))}
              </button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}
