import { render } from "preact";
import type { PanelView, SavedState } from "../../inspector/messages";
import { Frame } from "../shared/frame";
import { connectPanel, post, save } from "./host";
import { Page } from "./page";
import "./panel.css";

connectPanel(acquireVsCodeApi<SavedState>());
const root = document.body.appendChild(document.createElement("div"));

window.addEventListener("message", ({ data: view }: MessageEvent<PanelView>) => {
  save({ uri: view.uri, selected: view.selected, tab: view.tab });
  render(
    <Frame language={view.language}>
      <Page key={view.uri} view={view} />
    </Frame>,
    root,
  );
});

// For the benchmark, and for the developer tools' timeline.
window.addEventListener("message", () => requestAnimationFrame(() => performance.mark("first view")), { once: true });

// Anything posted before this script ran was lost, so the page asks for its first view.
post({ type: "ready" });
