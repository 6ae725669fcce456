import type { Services } from "../services";
import { registerDecorations } from "./decorations";
import { LastReports } from "./last-reports";

/** The aids to reading and writing. What they say is decided in `core/assist`. */
export function registerAssist(services: Services): void {
  // This listens first, so that the others find it up to date when a report is announced.
  const reports = new LastReports(services);
  registerDecorations(services, reports);
}
