import { render } from "preact";
import type { LessonPage } from "../../classroom/controller/messages";
import { act, sendActionsTo } from "./host";
import { Page } from "./page";

const editor = acquireVsCodeApi();
sendActionsTo((action) => editor.postMessage(action));
window.addEventListener("message", ({ data }: MessageEvent<LessonPage>) => render(<Page {...data} />, document.body));
act({ type: "ready" });
