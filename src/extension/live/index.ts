import { registerTestExplorer } from "./test-explorer";
import type { Services } from "../services";
import { TargetChooser } from "./choose-target";
import { registerSending } from "./send";
import { registerTrying } from "./try-server";

/** All that starts or contacts a Server. The code that does so is loaded when it is first needed. */
export function registerLive(services: Services): void {
  const chooser = new TargetChooser(services);
  registerSending(services, chooser);
  registerTrying(services, chooser);
  registerTestExplorer(services, chooser);
}
