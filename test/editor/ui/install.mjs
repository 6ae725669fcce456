import path from "node:path";
import { provideChromium } from "../launch/browser.mjs";
import { installExtension } from "../launch/code-server.mjs";
import { makeTemporaryFolder, removeFolder } from "../launch/machine.mjs";

/** Builds, packages and installs the extension once, for every test file. */
export default async function setup(project) {
  provideChromium();
  const temporary = await makeTemporaryFolder();
  const extensions = path.join(temporary, "extensions");
  installExtension({ profile: path.join(temporary, "installer"), extensions });
  project.provide("installation", { temporary, extensions });
  return () => removeFolder(temporary);
}
