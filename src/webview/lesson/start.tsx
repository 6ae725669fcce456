import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { say } from "../../core/base/text";
import { useLanguage, useText } from "../../diagram/theme";
import type { EarlierWork, ReturnScreen, StartScreen } from "../../classroom/controller/messages";
import { act } from "./host";
import { Button, Words } from "./parts";

export function Start({ screen }: { screen: StartScreen }): VNode {
  const t = useText();
  const { lessons, selected, problems, folder } = screen;
  const [student, setStudent] = useState(screen.student);
  const lesson = lessons[selected];
  const isReady = student.trim() !== "" && lesson !== undefined;
  const isAgain = screen.earlier.some((work) => work.student === student.trim() && work.title.zh === lesson?.title.zh);
  // A form is submitted by Enter, but not by the Enter that ends an input method's composition.
  const start = (event: Event): void => {
    event.preventDefault();
    if (isReady) act({ type: "start", student });
  };
  return (
    <main class="welcome">
      <Languages />
      {problems.map((problem) => (
        <p class="callout warning">⚠ {t(problem)}</p>
      ))}
      {lessons.length > 1 && (
        <fieldset class="options lessons">
          <legend>{t(say("Choose a lesson", "选一节课"))}</legend>
          {lessons.map(({ listedTitle, audience, place }, index) => (
            <label class="choice">
              <input
                type="radio"
                name="lesson"
                checked={index === selected}
                onChange={() => act({ type: "selectLesson", index })}
              />
              <span class="grow">{t(listedTitle)}</span>
              <small class="faint">{place ?? (audience && t(audience))}</small>
            </label>
          ))}
        </fieldset>
      )}
      <h1>{lesson && t(lesson.title)}</h1>
      {lesson?.introduction && (
        <p class="instruction">
          <Words text={lesson.introduction} />
        </p>
      )}
      <form class="field" onSubmit={start}>
        <label for="student">
          <b>{t(say("Your name or seat", "你的姓名或座位号"))}</b>
        </label>
        <div class="row">
          <input
            id="student"
            class="grow"
            type="text"
            maxLength={60}
            autocomplete="off"
            defaultValue={screen.student}
            onInput={(event) => setStudent(event.currentTarget.value)}
          />
          <button class="primary big" disabled={!isReady}>
            {t(isAgain ? say("Start again, from blank", "从头再做一遍") : say("Start the lesson", "开始上课"))}
          </button>
        </div>
        <span class="faint">
          {t(say("There is no score. A wrong prediction costs nothing.", "不打分，预测错了也没关系。"))}
        </span>
      </form>
      <Earlier earlier={screen.earlier} student={student.trim()} />
      {folder !== undefined && (
        <div class="row">
          <span class="grow">
            {t(say("Your work is kept in", "作业保存在"))} <code>{folder}</code>
          </span>
          <Button label={say("Choose another folder…", "换一个文件夹…")} action={{ type: "chooseFolder" }} />
        </div>
      )}
      <button class="link" onClick={() => act({ type: "newTrial" })}>
        {t(say("I am the teacher: start a trial", "我是老师，先试做一遍"))}
      </button>
    </main>
  );
}

export function Return({ screen: { student, title } }: { screen: ReturnScreen }): VNode {
  const t = useText();
  return (
    <main class="welcome">
      <Languages />
      <p class="faint">{t(title)}</p>
      <h1>{t(say(`Are you ${student}?`, `你是“${student}”吗？`))}</h1>
      <p class="instruction">
        {t(
          say(
            "This computer holds their work. It is kept either way.",
            "这台电脑上有这位同学的作业。不管选哪一项，它都会保留。",
          ),
        )}
      </p>
      <div class="row big">
        <Button isPrimary label={say("Yes, continue", "是我，继续")} action={{ type: "continue" }} />
        <Button label={say("No, start my own", "不是，我要从头开始")} action={{ type: "leave" }} />
      </div>
    </main>
  );
}

/** Both languages by their own names, first on the page, for a class that cannot read the editor's. */
function Languages(): VNode {
  const current = useLanguage();
  return (
    <div class="languages big" role="group" aria-label="语言 / Language">
      {(["zh", "en"] as const).map((language) => (
        <button lang={language} aria-pressed={language === current} onClick={() => act({ type: "language", language })}>
          {say("English", "中文")[language]}
        </button>
      ))}
    </div>
  );
}

/** Opens by itself for a student who types a name that is already there. */
function Earlier({ earlier, student }: Pick<StartScreen, "earlier"> & { student: string }): VNode | null {
  const [t, language] = [useText(), useLanguage()];
  const isKnown = earlier.some((work) => work.student === student);
  const isOffered = (work: EarlierWork): boolean => (isKnown ? work.student === student : !work.isHandedIn);
  if (!earlier.some(isOffered)) return null;
  return (
    <details open={isKnown}>
      <summary>{t(say("Started before? Continue your work", "之前做过？接着做"))}</summary>
      <ul class="stack">
        {earlier.map(
          (work, index) =>
            isOffered(work) && (
              <li class="row">
                <Button
                  label={say(`I am ${work.student}: continue`, `我是“${work.student}”，继续`)}
                  action={{ type: "continueEarlier", index }}
                />
                <span class="faint">{`${t(work.title)} · ${new Date(work.startedAt).toLocaleString(language)}`}</span>
              </li>
            ),
        )}
      </ul>
    </details>
  );
}
