export type Write = (text: string) => void;

const CHUNK_LENGTH = 2 ** 16;

/** Gathers small texts into chunks of bytes. Those are outside the heap, and no string has to hold a whole report. */
export class Chunks {
  private pending = "";

  constructor(private readonly take: (chunk: Buffer) => void) {}

  readonly write: Write = (text) => {
    this.pending += text;
    if (this.pending.length >= CHUNK_LENGTH) this.flush();
  };

  flush(): void {
    if (this.pending !== "") this.take(Buffer.from(this.pending));
    this.pending = "";
  }
}

/** All that `produce` writes. */
export function chunksFrom(produce: (write: Write) => void): Buffer[] {
  const all: Buffer[] = [];
  const chunks = new Chunks((chunk) => all.push(chunk));
  produce(chunks.write);
  chunks.flush();
  return all;
}

/** Writes items with a separator between them. */
export function separated(write: Write, separator: string): Write {
  let before = "";
  return (item) => {
    write(before + item);
    before = separator;
  };
}
