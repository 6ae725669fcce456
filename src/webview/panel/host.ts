import type { PageMessage, SavedState } from "../../inspector/messages";

/** The program around the panel: the editor, or the offline page. */
export interface PanelHost {
  postMessage(message: PageMessage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
}

let host: PanelHost | undefined;

/** The entry point calls this once, before anything is drawn. */
export function connectPanel(to: PanelHost): void {
  host = to;
}

export function post(message: PageMessage): void {
  host?.postMessage(message);
}

export function savedState(): SavedState {
  return host?.getState() ?? {};
}

export function save(changes: SavedState): void {
  host?.setState({ ...savedState(), ...changes });
}
