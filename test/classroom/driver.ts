// The lesson's controller with its ports in memory, and a student who can take any lesson.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { LessonController } from "../../src/classroom/controller/controller";
import type { LessonAction, LessonPage, RunScreen } from "../../src/classroom/controller/messages";
import type { Appearance, Memory, Ports } from "../../src/classroom/controller/ports";
import { keyOf } from "../../src/classroom/hand-in/answers";
import { readHandIn, writeHandIn, type HandIn } from "../../src/classroom/hand-in/format";
import { mergeSaved } from "../../src/classroom/hand-in/merge";
import { checksOf, solvedValuesOf, textOfFixture } from "../../src/classroom/lesson/exercise";
import { isBeforeCheck, type Lesson, type Question } from "../../src/classroom/lesson/format";
import { Places } from "../../src/classroom/lesson/places";
import { readLesson } from "../../src/classroom/lesson/read";
import { CheckedFile } from "../../src/core";
import { applyEdits } from "../../src/core/base/span";
import type { Language, Text } from "../../src/core/base/text";
import { markKeyOf } from "./mark-key";

export function lessonAt(path: string): Lesson {
  const { value, problems } = readLesson(readFileSync(path, "utf8"));
  if (!value) throw new Error(`${path}, line ${problems[0].line}: ${problems[0].message.en}`);
  return value;
}

export class Driver {
  /** Hand-ins and exercise files, as text, by path. */
  readonly files = new Map<string, string>();
  readonly told: Text[] = [];
  page!: LessonPage;
  appearance?: Appearance;
  isFileInView = false;
  call = callPracticeServer;
  controller!: LessonController;
  private memory: Memory = {};
  private address?: string;

  /** A test may replace or edit `lessons`, as a teacher would. */
  constructor(
    public lessons: Lesson[],
    public language: Language = "en",
  ) {}

  /** Opens the lesson's page afresh, as after a reload. */
  async open() {
    this.controller = new LessonController(this.ports());
    await this.controller.open();
    return this;
  }

  async start(student = "Seat 1") {
    await this.open();
    await this.act({ type: "start", student });
    return this;
  }

  act(action: LessonAction) {
    return this.controller.act(action);
  }

  get screen(): RunScreen {
    if (this.page.screen.kind !== "run") throw new Error(`The screen is "${this.page.screen.kind}".`);
    return this.page.screen;
  }

  get text() {
    return this.files.get(this.address!)!;
  }

  type(text: string) {
    this.files.set(this.address!, text);
    this.controller.edited(this.address!, { text });
  }

  /** The hand-in as it was saved. */
  async handIn(path = this.screen.path): Promise<HandIn> {
    await new Promise(setImmediate);
    return readHandIn(this.files.get(path)!).value!;
  }

  /** Predicts rightly, and checks the file as it stands. */
  check() {
    const checks = checksOf(this.text, this.step.exercise?.request) ?? {};
    const prediction = Object.fromEntries(Object.entries(checks).map(([name, { state }]) => [name, state]));
    return this.act({ type: "check", prediction });
  }

  /** Does all that the current step asks, by the lesson's own answers. */
  async solveStep() {
    const { step } = this;
    const questions = step.questions ?? [];
    for (const question of questions.filter(isBeforeCheck)) await this.answer(question);
    if (this.screen.step?.stage === "check") {
      this.type(textOfFixture(solvedValuesOf(this.lesson, step, this.language)));
      await this.check();
    }
    if (this.screen.step?.canCall) await this.act({ type: "call" });
    for (const question of questions.filter((one) => !isBeforeCheck(one))) await this.answer(question);
  }

  /** Solves every step and hands in. `afterStep` sees each step when it is solved. */
  async finish(afterStep?: (screen: RunScreen) => void) {
    for (const { id } of this.lesson.steps) {
      await this.act({ type: "go", step: id });
      await this.solveStep();
      afterStep?.(this.screen);
    }
    await this.act({ type: "finish" });
    return this.handIn();
  }

  private get lesson() {
    return this.lessons.find(({ id }) => id === this.memory.lesson)!;
  }

  private get step() {
    return this.lesson.steps.find(({ id }) => id === this.screen.step?.id)!;
  }

  private async answer(question: Question) {
    if (question.kind === "mark") {
      const places = new Places(this.text);
      const key = markKeyOf(question, places);
      for (const { id, multiple } of question.roles) {
        await this.act({ type: "chooseRole", role: id });
        for (const { path } of key.filter(({ role }) => role === id).slice(0, multiple ? undefined : 1))
          await this.act({ type: "point", offset: places.named(path)!.span.start + 1 });
      }
    }
    const value = this.screen.exercise?.marking?.marks.slice() ?? keyOf(question) ?? anyAnswerTo(question);
    await this.act({ type: "answer", step: this.step.id, question: question.id, value });
  }

  private ports(): Ports {
    const { files } = this;
    const storedAt = (path: string) => ({ path, handIn: readHandIn(files.get(path)!).value! });
    const offered = () => this.lessons.map((lesson) => ({ lesson: structuredClone(lesson), address: lesson.id }));
    return {
      storage: {
        lessons: async (given) => ({
          files: offered().sort((a, b) => Number(b.address === given) - Number(a.address === given)),
          problems: [],
        }),
        lessonAt: async (wanted) => offered().find(({ address }) => address === wanted)?.lesson,
        earlier: async () => [...files.keys()].filter((path) => path.endsWith(".hand-in.json")).map(storedAt),
        create: async (handIn) => ({ handIn, path: `${handIn.id}.hand-in.json` }),
        reopen: async ({ path }) => storedAt(path),
        save: async ({ handIn, path }) => {
          files.set(path, writeHandIn(files.has(path) ? mergeSaved(handIn, storedAt(path).handIn) : handIn));
          return storedAt(path);
        },
        saveCopy: async () => {},
        savePage: async ({ path }, html) => void files.set(`${path}.html`, html),
        recall: async () => ({ ...this.memory, run: this.memory.run && storedAt(this.memory.run.path) }),
        remember: async (memory) => void Object.assign(this.memory, memory),
      },
      editor: {
        addressOf: ({ handIn }, file) => `${handIn.id}/${file}`,
        open: async (address, start, latest) => void files.set((this.address = address), latest?.text ?? start),
        close: async () => (this.address = this.appearance = undefined),
        content: () => (this.address === undefined ? undefined : { text: this.text }),
        edit: async (edits) => this.type(applyEdits(this.text, edits)),
        setAppearance: (appearance) => (this.appearance = appearance),
        show: async () => void (this.isFileInView = true),
        hide: async () => void (this.isFileInView = false),
        setLarge: () => {},
        addNote: () => {},
      },
      shell: {
        language: () => this.language,
        chooseLanguage: (language) => (this.language = language),
        // A page gets only what survives being posted as a message.
        draw: (page) => (this.page = JSON.parse(JSON.stringify(page))),
        tell: (_kind, text) => this.told.push(text),
        alarm: (text) => this.told.push(text),
        call: (fixture, practice) => this.call(fixture, practice, this.language),
      },
    };
  }
}

function anyAnswerTo(question: Question) {
  if (question.kind === "choice") return [question.options[0].id];
  if (question.kind === "sort") return Object.fromEntries(question.cards.map(({ id }) => [id, question.places[0].id]));
  return "My own words.";
}

/** The practice Server is a bundle, so this uses the build. */
export async function callPracticeServer(
  fixture: string,
  practice: string | undefined,
  language: Language,
  target?: object,
) {
  const live = createRequire(import.meta.url)(resolve("dist/live.js"));
  const files = practice && [{ name: "practice", file: new CheckedFile(practice) }];
  const folder = mkdtempSync(join(tmpdir(), "call-"));
  try {
    const plan = live.planSending(new CheckedFile(fixture).outgoing());
    const options = {
      target: target ?? live.practiceServer({ language, files }),
      out: join(folder, "a.mcp.jsonl"),
      language,
    };
    return readFileSync((await live.send(plan, options)).path, "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
