import { cpSync, existsSync, symlinkSync } from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { makeTemporaryFolder, removeFolder, ROOT, run } from "../editor/launch/machine.mjs";

/** A folder that is removed when the test ends. */
export async function temporaryFolder(): Promise<string> {
  const folder = await makeTemporaryFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** An unbuilt copy of the working tree. Packing builds, and must not rewrite the dist/ that other tests are running. */
export async function copyOfProject(): Promise<string> {
  const copy = await temporaryFolder();
  const listing = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of listing.split("\0")) {
    if (file && existsSync(path.join(ROOT, file))) cpSync(path.join(ROOT, file), path.join(copy, file));
  }
  symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"));
  return copy;
}
