import * as vscode from "vscode";

const { File, Directory } = vscode.FileType;
const parentOf = (path: string) => path.slice(0, path.lastIndexOf("/")) || "/";

/** A file system of another scheme, with nothing on disk and no search. It can stop in the middle of its work. */
export class MemoryFileSystem implements vscode.FileSystemProvider {
  /** A folder has no content. */
  readonly entries = new Map<string, { content?: Uint8Array; mtime: number }>([["/", { mtime: 0 }]]);
  /** How many more changes succeed. The next one, if it is a write, stops halfway, and all after it fail. */
  changesLeft = Infinity;
  readonly onDidChangeFile = new vscode.EventEmitter<vscode.FileChangeEvent[]>().event;

  watch = () => new vscode.Disposable(() => {});

  stat(uri: vscode.Uri) {
    const { content, mtime } = this.entryAt(uri);
    return { type: content ? File : Directory, ctime: 0, mtime, size: content?.length ?? 0 };
  }

  readDirectory(uri: vscode.Uri) {
    this.entryAt(uri);
    return [...this.entries]
      .filter(([path]) => path !== "/" && parentOf(path) === uri.path)
      .map(([path, { content }]): [string, vscode.FileType] => [path.split("/").at(-1)!, content ? File : Directory]);
  }

  readFile(uri: vscode.Uri) {
    const { content } = this.entryAt(uri);
    if (!content) throw vscode.FileSystemError.FileIsADirectory(uri);
    return content;
  }

  createDirectory({ path }: vscode.Uri) {
    this.change(() => this.entries.set(path, { mtime: Date.now() }));
  }

  writeFile({ path }: vscode.Uri, content: Uint8Array) {
    if (this.changesLeft === 0) this.entries.set(path, { content: content.slice(0, content.length / 2), mtime: 0 });
    this.change(() => this.entries.set(path, { content, mtime: Date.now() }));
  }

  delete(uri: vscode.Uri) {
    this.entryAt(uri);
    this.change(() => this.entries.delete(uri.path));
  }

  rename(from: vscode.Uri, to: vscode.Uri) {
    const entry = this.entryAt(from);
    this.change(() => this.entries.set(to.path, entry).delete(from.path));
  }

  private entryAt(uri: vscode.Uri) {
    const entry = this.entries.get(uri.path);
    if (!entry) throw vscode.FileSystemError.FileNotFound(uri);
    return entry;
  }

  private change(apply: () => void) {
    if (this.changesLeft-- <= 0) throw vscode.FileSystemError.Unavailable();
    apply();
  }
}
