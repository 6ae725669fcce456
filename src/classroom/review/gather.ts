import { decode } from "../../core/base/decode";
import { causeOfFileError } from "../../core/base/file-errors";
import { say, sentences, shorten, UserError, type Text } from "../../core/base/text";
import { finalNameOf, isHandInName } from "../hand-in/file-names";
import { looksLikeHandIn, readHandIn, type HandIn } from "../hand-in/format";
import { LESSON_SUFFIX, type Lesson } from "../lesson/format";
import { readLesson } from "../lesson/read";
import type { FormatProblem } from "../lesson/versioned-json";

/** The folder under review. Paths are relative to it, with `/` between their parts. */
export interface Folder {
  /** Plain files and folders only: a link could lead anywhere, or in a circle. */
  list(path: string): Soon<{ name: string; isFolder: boolean }[]>;
  sizeOf(path: string): Soon<number>;
  read(path: string): Soon<Uint8Array>;
}

type Soon<Value> = Value | PromiseLike<Value>;

export interface Found {
  readonly path: string;
  readonly handIn: HandIn;
  /** The file is in format 1. `handIn` is always in the newest format. */
  readonly isFormat1?: boolean;
}

/** Something that the teacher should know about a file. */
export interface Remark {
  readonly path: string;
  readonly text: Text;
}

export interface Gathered {
  readonly found: Found[];
  /** Lessons found among the hand-ins. They hold the right answers and the names of confusions. */
  readonly lessons: Lesson[];
  readonly unreadable: Remark[];
  /** Files that are neither hand-ins nor lessons, or are far too large to be one. */
  readonly others: string[];
}

/** A whole lesson's hand-in is about a hundredth of this. */
const LARGEST_BYTES = 5_000_000;
const HEAD_BYTES = 1024;
const FORMAT_1 = /"handInFormat"\s*:\s*1\b/;
/** Copying to a USB stick leaves `._name` beside each file on macOS, and deleted files in the stick's own bin. */
const IGNORED = /^(?:node_modules|\.git|\.Trash.*|\$RECYCLE\.BIN|System Volume Information|\._.*)$/;

/** Finds hand-ins by their content, anywhere under a folder. One bad file or subfolder never stops the rest. */
export async function gather(folder: Folder): Promise<Gathered> {
  const gathered: Gathered = { found: [], lessons: [], unreadable: [], others: [] };
  const visit = async (parent: string): Promise<void> => {
    const entries = (await folder.list(parent)).filter(({ name }) => !IGNORED.test(name));
    for (const { name, isFolder } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = parent + name;
      const takeFile = isHandInName(name) && finalNameOf(name) !== name ? takePending : take;
      await (isFolder ? visit(`${path}/`) : takeFile(path, folder, gathered)).catch((error: unknown) => {
        gathered.unreadable.push({ path, text: sentences(NOT_OPENED, causeOfFileError(error)) });
      });
    }
  };
  await visit("").catch((error: unknown) => {
    throw new UserError(
      sentences(say("The folder could not be opened.", "无法打开这个文件夹。"), causeOfFileError(error)),
    );
  });
  return gathered;
}

export function noHandIns(folder: string): UserError {
  const name = shorten(folder, 200);
  return new UserError(
    say(
      `No readable hand-in was found in ${name} or its subfolders. An archive has to be unpacked first.`,
      `在 ${name} 及其子文件夹里没有找到能读取的作业。压缩包需要先解压。`,
    ),
  );
}

async function take(path: string, folder: Folder, { found, lessons, unreadable, others }: Gathered): Promise<void> {
  const isNamedSo = isHandInName(path);
  const isHuge = (await folder.sizeOf(path)) > LARGEST_BYTES;
  const bytes = isHuge ? new Uint8Array() : await folder.read(path);
  const head = decode(bytes.subarray(0, HEAD_BYTES));
  const { text, isMisdecoded } = /^\s*[{/]/.test(head.text) || isNamedSo ? decode(bytes) : head;

  if (looksLikeHandIn(text)) {
    const { value, problems } = readHandIn(text);
    // An interrupted copy may end in the middle of a character, which is no fault of the encoding.
    if (text.slice(0, -1).includes("\uFFFD") && isMisdecoded) unreadable.push({ path, text: MISDECODED });
    else if (value) found.push({ path, handIn: value, isFormat1: FORMAT_1.test(text) });
    else unreadable.push({ path, text: worded(problems[0]) });
  } else if (isNamedSo) {
    unreadable.push({ path, text: isHuge ? TOO_LARGE : NOT_A_HAND_IN });
  } else if (path.endsWith(LESSON_SUFFIX) && !isHuge) {
    const { value, problems } = readLesson(text);
    if (value) lessons.push(value);
    else unreadable.push({ path, text: worded(problems[0]) });
  } else others.push(path);
}

/** A copy from a save that is under way, or was interrupted. If it is half written or gone, the hand-in itself counts. */
async function takePending(path: string, folder: Folder, gathered: Gathered): Promise<void> {
  const { found } = gathered;
  const before = found.length;
  await take(path, folder, { ...gathered, unreadable: [] }).catch(() => undefined);
  if (found.length === before) await take(finalNameOf(path), folder, gathered);
}

function worded({ line, message }: FormatProblem): Text {
  return say(`Line ${line}: ${message.en}`, `第 ${line} 行：${message.zh}`);
}

const NOT_OPENED = say("It could not be opened.", "无法打开。");
const MISDECODED = say(
  "It was saved in an encoding such as GBK (ANSI). Open it in that encoding, and save it as UTF-8.",
  "它被另存成了 GBK（ANSI）之类的编码。请用原来的编码打开，再保存为 UTF-8。",
);
const TOO_LARGE = say(
  `It is larger than ${LARGEST_BYTES / 1e6} MB, so it was not read.`,
  `它超过了 ${LARGEST_BYTES / 1e6} MB，没有读取。`,
);
const NOT_A_HAND_IN = say(
  "It is named like a hand-in, but it is empty or holds something else.",
  "文件名像是作业，但里面是空的，或者是别的内容。",
);
