import type { PageMessage, SavedState } from "../messages/panel";

const editor = acquireVsCodeApi<SavedState>();

export function post(message: PageMessage): void {
  editor.postMessage(message);
}

export function savedState(): SavedState {
  return editor.getState() ?? {};
}

export function save(changes: SavedState): void {
  editor.setState({ ...savedState(), ...changes });
}
