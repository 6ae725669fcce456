const MOST_EXCEPTIONS = 5;
const LONGEST_LINE = 300;
/** A traceback's last line, or a stack trace's first, also inside the frame of a Python exception group. */
const EXCEPTION = /^[ |]*(?:Caused by: )?(?<said>[\w.$]{0,120}(?:Error|Exception)(?: \[\w+\])?(?:: (?<words>.*))?)$/;
const PYTHON_FRAME = /^[ |]*File "(?<file>[^"]+)", line (?<line>\d+)/;
const LIBRARY_FILE = /[/\\](?:site-packages|[Ll]ib[/\\]python[\d.]+|Lib)[/\\]|^</;

interface Raised {
  readonly said: string;
  readonly words: string;
  readonly place: string | undefined;
}

/** The exceptions in a Server's stderr. Some SDKs print a tool's exception there, and respond only that the tool failed. */
export class Exceptions {
  private raised: Raised[] = [];
  private place: string | undefined;

  read(text: string): void {
    const { file, line } = PYTHON_FRAME.exec(text)?.groups ?? {};
    if (file && !LIBRARY_FILE.test(file)) this.place = `${file.split(/[/\\]/).at(-1)}:${line}`;
    const { said, words } = EXCEPTION.exec(text)?.groups ?? {};
    if (said === undefined) return;
    if (this.raised.length < MOST_EXCEPTIONS) this.raised.push({ said, words: words ?? said, place: this.place });
    this.place = undefined;
  }

  forget(): void {
    this.raised = [];
    this.place = undefined;
  }

  /** The first one that `response` does not tell of. Python prints the original one before those that wrap it. */
  takeUntold(response: string, mask: (text: string) => string): string | undefined {
    const first = this.raised.find(({ words }) => !response.includes(JSON.stringify(words).slice(1, -1)));
    this.forget();
    if (!first) return undefined;
    const said = mask(first.said).slice(0, LONGEST_LINE);
    return first.place ? `${said} (${first.place})` : said;
  }
}
