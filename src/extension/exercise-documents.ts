import type * as vscode from "vscode";

const KEY = "exerciseDocuments";
/** Several classes' worth. An older file is still held back for as long as it has its `exercise` field. */
const MOST_REMEMBERED = 500;

/** `plain`: the student is marking it, so the editor says nothing about it at all. */
type State = "plain" | "held";

/** The files that a lesson gave out. They stay exercises over a reload, whatever is deleted from their text. */
export class ExerciseDocuments {
  private readonly states: Map<string, State>;

  constructor(private readonly storage: vscode.Memento) {
    this.states = new Map(storage.get<[string, State][]>(KEY, []));
  }

  stateOf(uri: vscode.Uri): State | undefined {
    return this.states.get(uri.toString());
  }

  set(uri: vscode.Uri, state: State | undefined): void {
    this.states.delete(uri.toString());
    if (state) this.states.set(uri.toString(), state);
    void this.storage.update(KEY, [...this.states].slice(-MOST_REMEMBERED));
  }
}
