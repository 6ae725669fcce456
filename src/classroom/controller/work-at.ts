import type { Work } from "../hand-in/format";
import type { ExerciseEditor, Stored } from "./ports";

/** The work whose exercise file has this address in the editor. */
export function workAt(address: string | undefined, stored: Stored, editor: ExerciseEditor): Work | undefined {
  return stored.handIn.steps.find(({ plan }) => plan && editor.addressOf(stored, plan.file) === address);
}
