import { groupBy } from "../../core/base/lists";
import type { Text } from "../../core/base/text";
import { byOrder, listedTitleOf, textOf } from "../lesson/format";
import type { Activity, Classroom } from "./activity";
import type { LessonAction, OfferedLesson, ReturnScreen, StartScreen } from "./messages";
import type { LessonFile, Stored } from "./ports";
import { Run } from "./run";

interface StartOptions {
  /** The address of the lesson to select, or with `selectsNext`, of the one before it. */
  readonly lesson?: string;
  readonly selectsNext?: boolean;
  readonly student?: string;
}

/** The first screen: the lesson, the student's name, and the folder for the work. */
export class Start implements Activity {
  private lessons: readonly LessonFile[] = [];
  private problems: readonly Text[] = [];
  private earlier: readonly Stored[] = [];
  private selected = 0;

  private constructor(
    private readonly classroom: Classroom,
    private readonly options: StartOptions,
  ) {}

  static async create(classroom: Classroom, options: StartOptions = {}): Promise<Start> {
    const start = new Start(classroom, options);
    await start.survey();
    return start;
  }

  screen(): StartScreen {
    return {
      kind: "start",
      lessons: this.lessons.map((file) => offerOf(file, this.lessons)),
      selected: this.selected,
      problems: this.problems,
      student: this.options.student ?? "",
      folder: this.classroom.storage.folder,
      earlier: this.earlier.map(({ handIn: { student, lesson, startedAt, handedInAt } }) => ({
        student,
        startedAt,
        title: textOf(lesson.title),
        isHandedIn: handedInAt !== undefined,
      })),
    };
  }

  async handle(action: LessonAction): Promise<void> {
    const { classroom } = this;
    const lesson = this.lessons[this.selected];
    if (action.type === "selectLesson") this.selected = action.index;
    if (action.type === "chooseFolder") {
      const { folder } = classroom.storage;
      await classroom.storage.chooseFolder?.();
      if (classroom.storage.folder !== folder) await this.survey();
    }
    if (action.type === "start" && lesson) await classroom.enter(await Run.start(classroom, lesson, action.student));
    if (action.type === "newTrial" && lesson) await classroom.enter(await Run.startTrial(classroom, lesson));
    const saved = action.type === "continueEarlier" && this.earlier[action.index];
    if (saved) await classroom.enter(await Run.resume(classroom, saved));
  }

  private async survey(): Promise<void> {
    const { storage } = this.classroom;
    const { lesson, selectsNext } = this.options;
    const [{ files, problems }, earlier] = await Promise.all([storage.lessons(lesson), storage.earlier()]);
    this.lessons = files.toSorted((a, b) => byOrder(a.lesson, b.lesson));
    this.problems = problems;
    // The storage lists the given lesson first, and then the teacher's own.
    const first = this.lessons.findIndex((file) => file === files[0]);
    this.selected = Math.min(first + (selectsNext ? 1 : 0), files.length - 1);
    const newestFirst = earlier.toSorted((a, b) => b.handIn.position.at.localeCompare(a.handIn.position.at));
    this.earlier = groupBy(newestFirst, ({ handIn }) => handIn.id)
      .map(([newest]) => newest)
      .filter(({ handIn }) => !handIn.isTrial);
  }
}

function offerOf({ lesson, address }: LessonFile, all: readonly LessonFile[]): OfferedLesson {
  const { audience, introduction } = lesson;
  const title = textOf(lesson.title);
  const withSameTitle = all.filter((other) => textOf(other.lesson.title).zh === title.zh);
  return {
    title,
    listedTitle: listedTitleOf(lesson),
    audience: audience === undefined ? undefined : textOf(audience),
    introduction: introduction === undefined ? undefined : textOf(introduction),
    place: withSameTitle.length > 1 ? placeOf(address) : undefined,
  };
}

/** The folder and the name of a lesson's file. Its address is a long URI, in which Chinese cannot be read. */
function placeOf(address: string): string {
  const place = address.split("/").slice(-2).join("/");
  try {
    return decodeURIComponent(place);
  } catch {
    return place;
  }
}

/** Earlier work is shown only once its owner says that they are back. */
export class Return implements Activity {
  constructor(
    private readonly classroom: Classroom,
    readonly stored: Stored,
    private readonly step?: string,
  ) {}

  screen(): ReturnScreen {
    const { student, lesson } = this.stored.handIn;
    return { kind: "return", student, title: textOf(lesson.title) };
  }

  async handle({ type }: LessonAction): Promise<void> {
    if (type === "continue") await this.classroom.enter(await Run.resume(this.classroom, this.stored, this.step));
  }
}
