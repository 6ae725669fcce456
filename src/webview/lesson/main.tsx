import { render, type VNode } from "preact";
import type { LessonPage } from "../messages/lesson";
import { Frame, LanguageSwitch, LargeTypeSwitch } from "../shared/frame";
import { act } from "./host";
import { Practice, Run } from "./run";
import { Return, Start } from "./start";
import "./lesson.css";

window.addEventListener("message", ({ data }: MessageEvent<LessonPage>) => render(<Page {...data} />, document.body));
act({ type: "ready" });

function Page({ language, isLarge, screen }: LessonPage): VNode {
  const switches = (
    <>
      <LargeTypeSwitch isLarge={isLarge} onChange={(large) => act({ type: "large", isLarge: large })} />
      <LanguageSwitch onChoose={(chosen) => act({ type: "language", language: chosen })} />
    </>
  );
  return (
    <Frame language={language}>
      <div class={isLarge ? "lesson is-large" : "lesson"}>
        {screen.kind === "start" && <Start screen={screen} />}
        {screen.kind === "return" && <Return screen={screen} />}
        {screen.kind === "run" && <Run key={screen.handIn} screen={screen} switches={switches} isLarge={isLarge} />}
        {screen.kind === "practice" && <Practice screen={screen} switches={switches} />}
      </div>
    </Frame>
  );
}
