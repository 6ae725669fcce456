import { registerNotes } from "../notes";
import type { Services } from "../services";
import { registerFixtureCommands } from "./fixtures";
import { registerLessonEditing } from "./lesson-editing";
import { registerLessonCommands } from "./lessons";
import { registerReview } from "./review";

/** What it takes to prepare a class and to look back on it. */
export function registerTeacher(services: Services): void {
  registerNotes(services);
  registerFixtureCommands(services);
  registerLessonCommands(services);
  registerLessonEditing(services);
  registerReview(services);
}
