import * as vscode from "vscode";
import { urisInTabs } from "./editors";

const KEY = "inspectedDocuments";

/** The texts that the user asked to have checked. They stay so over a reload, for as long as their tabs are open. */
export class InspectedDocuments {
  private readonly uris: Set<string>;

  constructor(private readonly storage: vscode.Memento) {
    const inTabs = urisInTabs();
    const saved = storage.get<string[]>(KEY, []);
    this.uris = new Set(saved.filter((uri) => inTabs.has(uri)));
    if (this.uris.size < saved.length) this.save();
    // The editor reads a restored tab only when it is shown, and until then its findings would be missing.
    for (const uri of this.uris)
      vscode.workspace.openTextDocument(vscode.Uri.parse(uri)).then(undefined, () => this.delete(uri));
  }

  has(uri: string): boolean {
    return this.uris.has(uri);
  }

  add(uri: string): void {
    this.uris.add(uri);
    this.save();
  }

  delete(uri: string): void {
    if (this.uris.delete(uri)) this.save();
  }

  private save(): void {
    void this.storage.update(KEY, [...this.uris]);
  }
}
