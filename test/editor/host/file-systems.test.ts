import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import * as vscode from "vscode";
import { Autosave } from "../../../src/classroom/controller/autosave";
import { readHandIn, writeHandIn } from "../../../src/classroom/hand-in/format";
import { addCall, updateWork } from "../../../src/classroom/hand-in/update";
import { gather } from "../../../src/classroom/review/gather";
import { findFiles } from "../../../src/extension/find-files";
import { locationOf, uriAt } from "../../../src/extension/host";
import * as handIns from "../../../src/extension/lesson/hand-in-files";
import { folderAt } from "../../../src/extension/teacher/review";
import { MemoryFileSystem } from "./memory-file-system";
import { eventually } from "./support";

const { claimFolder, copyInto, folderOf, handInAt, inOwnFolder, handInsIn, store } = handIns;
const { fs } = vscode.workspace;
const { joinPath } = vscode.Uri;
const { extensionUri } = vscode.extensions.getExtension("mcp-roundtrip.mcp-roundtrip");
const ownFile = (name) => readFileSync(joinPath(extensionUri, name).fsPath, "utf8");
const handIn = readHandIn(ownFile("test/classroom/lesson-samples/format-1.hand-in.json")).value!;

const write = (uri, text) => fs.writeFile(uri, Buffer.from(text));
const read = async (uri) => Buffer.from(await fs.readFile(uri)).toString();
const namesIn = async (uri) => (await fs.readDirectory(uri)).map(([name]) => name).sort();
const run = (name, ...args) => vscode.commands.executeCommand(`mcpRoundtrip.${name}`, ...args);
const withCall = (current, second) =>
  updateWork(current, "closed", (work) => addCall(work, "", new Date(Date.UTC(2027, 5, 1, 0, 0, second)).toJSON()));

const memory = new MemoryFileSystem();
let folder: vscode.Uri;
let file: vscode.Uri;

/** Both schemes use paths in the workspace, so that a write to the wrong disk would succeed, and be seen. */
function inNewFolders(scheme: string) {
  beforeEach(async () => {
    folder = joinPath(vscode.workspace.workspaceFolders[0].uri, `班 ${crypto.randomUUID()}`).with({ scheme });
    file = joinPath(folder, "a.hand-in.json");
    await fs.createDirectory(folder);
  });
}

describe("file systems", () => {
  let registration: vscode.Disposable;
  before(() => (registration = vscode.workspace.registerFileSystemProvider("memory", memory)));
  after(() => registration.dispose());

  for (const scheme of ["file", "memory"])
    describe(`a hand-in under the scheme ${scheme}`, () => {
      inNewFolders(scheme);

      it("loses nothing when several windows write at once, and they leave nothing behind", async () => {
        await Promise.all([0, 1, 2, 3, 4].map((second) => store(withCall(handIn, second), file)));
        assert.equal((await handInAt(file)).steps[1].calls.length, 5);
        assert.deepEqual(await namesIn(folder), ["a.hand-in.json"]);
      });

      it("keeps its path from one save to the next", async () => {
        const path = locationOf(joinPath(folder, "50%25 #1?", "a.hand-in.json"));
        const storage = { save: (stored) => store(stored.handIn, uriAt(stored.path)) };
        await new Autosave({ handIn, path }, storage, assert.fail).save();
        assert.deepEqual(await namesIn(folder), ["50%25 #1?"]);
      });

      it("never overwrites a file that is damaged, empty or someone else's", async () => {
        for (const text of ['{"handInFormat": 1, "stu', "", writeHandIn({ ...handIn, id: "other" })]) {
          await write(file, text);
          assert.match((await store(handIn, file)).path, /a-2\.hand-in\.json$/);
          assert.equal(await read(file), text);
        }
      });

      it("gets a folder of its own, whatever the name, and even if namesakes start together", async () => {
        await Promise.all(["../../x", "x", "3 排/4 号", "CON", "???"].map((name) => claimFolder(folder, name)));
        assert.deepEqual(await namesIn(folder), ["3-排-4-号", "CON-1", "student", "x", "x-2"]);
      });

      it("is copied to any folder but its own", async () => {
        const original = await store(handIn, await claimFolder(folder, handIn.student));
        const own = scheme === "file" ? joinPath(folder, "link") : folderOf(original);
        if (scheme === "file") symlinkSync(folderOf(original).fsPath, own.fsPath, "junction");
        assert.equal(await copyInto(own, original), undefined);
        assert.deepEqual(await handInAt(uriAt(await copyInto(folder, original))), original.handIn);
      });

      it("goes on from a copy in its owner's own folder, joined with what is there", async () => {
        const spare = joinPath(folder, "none");
        const original = await store(withCall(handIn, 0), await claimFolder(folder, handIn.student));
        const joined = await inOwnFolder(await store(handIn, file), spare);
        assert.deepEqual([joined.path, joined.handIn.steps[1].calls.length], [original.path, 1]);
        assert.equal((await inOwnFolder(original, spare)).path, original.path);
        const namesake = await store({ ...handIn, id: "other" }, file);
        assert.match(folderOf(await inOwnFolder(namesake, spare)).path, /\/12-号-2$/);
      });
    });

  describe("with nothing on disk", () => {
    inNewFolders("memory");
    afterEach(() => assert.ok(!existsSync(folder.fsPath), "Something was written to the disk."));

    it("a crash at any point of a save leaves the work for the lesson and the review, and no lock for good", async () => {
      let crashesWithNoFile = 0;
      for (let changes = 0, hasCrashed = true; hasCrashed; changes++) {
        const own = joinPath(folder, String(changes));
        const target = joinPath(own, "a.hand-in.json");
        await store(withCall(handIn, 0), target);
        memory.changesLeft = changes;
        await store(withCall(handIn, 1), target).catch(() => undefined);
        hasCrashed = memory.changesLeft < 0;
        memory.changesLeft = Infinity;
        if (!(await namesIn(own)).includes("a.hand-in.json")) crashesWithNoFile++;

        const runs = await handInsIn(own);
        assert.deepEqual(
          runs.map(({ path }) => path),
          [locationOf(target)],
        );
        const saved = runs[0].handIn.steps[1].calls.length;
        assert.ok(saved >= 1);
        const { found, unreadable } = await gather(folderAt(own));
        assert.deepEqual(unreadable, []);
        assert.equal(Math.max(...found.map((one) => one.handIn.steps[1].calls.length)), saved);

        // As if a minute had passed.
        for (const name of (await namesIn(own)).filter((one) => one.endsWith(".lock")))
          await fs.rename(joinPath(own, name), joinPath(own, name.replace(/\d{13}/, String(Date.now() - 60_000))));
        assert.equal((await store(withCall(handIn, 2), target)).handIn.steps[1].calls.length, saved + 1);
        assert.deepEqual(await namesIn(own), ["a.hand-in.json"]);
      }
      assert.ok(crashesWithNoFile > 0, "No crash fell between deleting and renaming.");
    });

    it("a fixture is checked, and what is made from it is written beside it", async () => {
      const fixture = joinPath(folder, "round.mcp.json");
      await write(fixture, ownFile("fixtures/lesson-en/round.mcp.json").replace('"id": 3', '"id": 8'));
      await vscode.window.showTextDocument(fixture);
      await eventually(() => assert.match(JSON.stringify(vscode.languages.getDiagnostics(fixture)), /id 8/));
      await run("exportSvg", fixture, joinPath(folder, "round.svg"));
      await run("saveWorksheet", joinPath(extensionUri, "fixtures/lessons/borrowing-rules.lesson.json"), folder);
      const endings = new Set((await namesIn(folder)).map((name) => name.split(".").at(-1)));
      assert.deepEqual(endings, new Set(["html", "json", "svg"]));
    });

    it("files are found without the editor's search", async () => {
      for (const name of ["a/b/deep.mcp.json", "node_modules/x.mcp.json", "near.mcp.json", "other.json"])
        await write(joinPath(folder, name), "{}");
      const found = await findFiles({ glob: "**/*.mcp.json", name: /\.mcp\.json$/ }, folder);
      assert.deepEqual(
        found.map(({ path }) => path.slice(folder.path.length)),
        ["/near.mcp.json", "/a/b/deep.mcp.json"],
      );
    });

    // Were the confirmation to open, the command would wait for it and the test would time out.
    it("a configured Server is not started in a folder of the same name on disk", async () => {
      const configuration = joinPath(folder, ".mcp.json");
      await write(configuration, '{"mcpServers": {"notes": {"command": "node", "args": ["server.js"]}}}');
      assert.equal(await run("tryConfigured", configuration, 0, "notes"), undefined);
    });
  });
});
