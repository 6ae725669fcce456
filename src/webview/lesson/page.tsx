import type { VNode } from "preact";
import type { LessonPage } from "../../classroom/controller/messages";
import { Frame, LanguageSwitch, LargeTypeSwitch } from "../shared/frame";
import { act } from "./host";
import { Practice, Run } from "./run";
import { Return, Start } from "./start";
import "./lesson.css";

export function Page({ language, isLarge, screen }: LessonPage): VNode {
  const switches = (
    <>
      <LargeTypeSwitch isLarge={isLarge} onChange={(large) => act({ type: "large", isLarge: large })} />
      <LanguageSwitch onChoose={(chosen) => act({ type: "language", language: chosen })} />
    </>
  );
  return (
    <Frame language={language}>
      <div class={isLarge ? "lesson is-large" : "lesson"} onClickCapture={ignoreRepeatedClick}>
        {screen.kind === "start" && <Start screen={screen} />}
        {screen.kind === "return" && <Return screen={screen} />}
        {screen.kind === "run" && <Run key={screen.handIn} screen={screen} switches={switches} isLarge={isLarge} />}
        {screen.kind === "practice" && <Practice screen={screen} switches={switches} />}
      </div>
    </Frame>
  );
}

/** The second half of a double click would press whichever button has taken the place of the first. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}
