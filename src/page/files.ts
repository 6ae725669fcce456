/** A file that the user has dropped or chosen. `path` begins with the dropped folder, if there is one. */
export interface GivenFile {
  readonly path: string;
  readonly file: File;
}

/** Long enough for a browser that asks where to save. */
const ADDRESS_LASTS_MS = 600_000;

export function download(name: string, text: string): void {
  // With a known type, some browsers would add an ending of their own to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LASTS_MS);
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** Has to be called while the drop is being handled, since the browser then forgets what was dropped. */
export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const found = Array.from(items, async (item: DroppedItem) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
    // Chromium cannot read entries in a page that was opened from disk, and the other browsers have no handles.
    const handle = await item.getAsFileSystemHandle?.();
    return handle ? filesOfHandle(handle, handle.name) : filesUnder(entry);
  });
  return (await Promise.all(found)).flat();
}

type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle | null> };

async function filesOfHandle(handle: Handle, path: string): Promise<GivenFile[]> {
  if (handle.kind === "file") return [{ path, file: await handle.getFile() }];
  const files: GivenFile[][] = [];
  for await (const child of handle.values()) files.push(await filesOfHandle(child, `${path}/${child.name}`));
  return files.flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: GivenFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
