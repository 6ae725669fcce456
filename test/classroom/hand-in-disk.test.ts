import { readFileSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Autosave } from "../../src/classroom/controller/autosave";
import { readHandIn, writeHandIn } from "../../src/classroom/hand-in/format";
import { addCall, updateWork } from "../../src/classroom/hand-in/update";
import { claimFolder, copyInto, handInAt, inOwnFolder, store } from "../../src/extension/lesson/disk";

const handIn = readHandIn(readFileSync("test/classroom/lesson-samples/format-1.hand-in.json", "utf8")).value!;
let folder: string;
let path: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), "hand-in-"));
  path = join(folder, "a.hand-in.json");
});
afterEach(() => rm(folder, { recursive: true }));

test("two windows that write at once lose nothing, and leave nothing behind", async () => {
  const disk = { save: (stored) => store(stored.handIn, stored.path) };
  const keepers = [0, 1].map(() => new Autosave({ handIn, path }, disk, () => {}));
  for (let count = 0; count < 20; count++) {
    const at = new Date(Date.UTC(2027, 5, 1, 0, 0, count)).toISOString();
    keepers[count % 2].update((current) => updateWork(current, "closed", (work) => addCall(work, "", at)));
    await new Promise(setImmediate);
  }
  await Promise.all(keepers.map((autosave) => autosave.save()));
  expect((await handInAt(path))?.steps[1].calls).toHaveLength(20);
  expect((await readdir(folder)).sort()).toEqual(["a.hand-in.json"]);
});

test.each([
  ["damaged", '{"handInFormat": 1, "stu'],
  ["empty", ""],
  ["someone else's", writeHandIn({ ...handIn, id: "other" })],
])("a file that is %s is never overwritten", async (_, text) => {
  await writeFile(path, text);
  for (let again = 0; again < 2; again++) expect(basename((await store(handIn, path)).path)).toBe("a-2.hand-in.json");
  expect(await readFile(path, "utf8")).toBe(text);
});

test("the lock of a killed editor does not block saving", async () => {
  await mkdir(`${path}.lock`);
  await utimes(`${path}.lock`, 0, 0);
  await store(handIn, path);
  expect((await handInAt(path))?.id).toBe(handIn.id);
});

test.each([
  ["../../x", "x"],
  ["3 排/4 号", "3-排-4-号"],
  ["CON", "CON-1"],
  ["???", "student"],
])("the name %s gets the folder %s", async (student, name) => {
  expect(relative(folder, await claimFolder(folder, student))).toBe(join(name, `${name}.hand-in.json`));
});

test("a copy is made in any folder but the original's own", async () => {
  const original = await store(handIn, await claimFolder(folder, handIn.student));
  expect(await copyInto(`${dirname(original.path)}/`, original)).toBeUndefined();
  expect(await handInAt((await copyInto(folder, original))!)).toEqual(original.handIn);
});

test("copies in one folder go on in their owners' own folders, joined with what is there", async () => {
  const spare = join(folder, "none");
  const later = updateWork(handIn, "closed", (work) => addCall(work, "", handIn.startedAt));
  const original = await store(later, await claimFolder(folder, handIn.student));
  const copy = await store(handIn, path);
  expect(await inOwnFolder(copy, spare)).toMatchObject({
    path: original.path,
    handIn: { steps: [{}, { calls: [{}] }] },
  });
  expect((await inOwnFolder(original, spare)).path).toBe(original.path);

  const namesake = await store({ ...handIn, id: "other" }, path);
  expect(relative(folder, dirname((await inOwnFolder(namesake, spare)).path))).toBe("12-号-2");
});
