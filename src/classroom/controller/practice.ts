import { CHECK_NAMES } from "../../core";
import { nextTimeOf } from "../hand-in/clock";
import type { Work } from "../hand-in/format";
import { newWork } from "../hand-in/update";
import { textOf } from "../lesson/format";
import { roundsOf } from "../lesson/step-view";
import type { Activity, Classroom } from "./activity";
import { ExerciseFile } from "./exercise-file";
import type { LessonAction, PracticeScreen } from "./messages";

/** Predict and check, for an exercise file that came without its lesson. Nothing is handed in. */
export class Practice implements Activity {
  private work: Work;
  private readonly exercise: ExerciseFile;

  constructor(
    private readonly classroom: Classroom,
    private readonly address: string,
    start: string,
  ) {
    const plan = { file: "", start, goal: start, build: false, checks: [...CHECK_NAMES] };
    this.work = newWork("practice", plan);
    this.exercise = new ExerciseFile(classroom, {
      step: { exercise: {} },
      plan,
      address,
      work: () => this.work,
      update: (change) => (this.work = change(this.work)),
      now: () => nextTimeOf(this.work),
    });
  }

  begin(): Promise<void> {
    return this.exercise.open();
  }

  screen(): PracticeScreen {
    const exercise = this.exercise.view();
    // No change is asked for, so no round is an extra one.
    const history = roundsOf(this.work, textOf("")).map((round) => ({ ...round, isExtra: false }));
    const round = exercise.round && history.at(-1);
    return { kind: "practice", exercise: { ...exercise, round, missing: [] }, history };
  }

  handle(action: LessonAction): Promise<void> {
    return this.exercise.handle(action);
  }

  edited(address: string): void {
    if (address !== this.address) return;
    this.exercise.follow();
    this.classroom.redraw();
  }

  end(): Promise<void> {
    return this.classroom.editor.close();
  }
}
