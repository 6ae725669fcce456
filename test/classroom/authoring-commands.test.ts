import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { handInFiles } from "../bench/hand-ins";

const right = readFileSync("fixtures/templates/en/tool-call.mcp.json", "utf8");
const wrong = right.replace('"id": 1', '"id": 8');

let cwd;
beforeEach(() => {
  cwd = mkdtempSync(path.join(tmpdir(), "teacher-"));
  return () => rmSync(cwd, { recursive: true });
});

function run(args, files = {}) {
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text);
  const command = [path.resolve("dist/cli.js"), "--lang", "en", ...args.split(" ")];
  return spawnSync(process.execPath, command, { cwd, encoding: "utf8" });
}

describe("test", () => {
  test("exits 0 when an error is the expected one", () => {
    const expected = wrong.replace('"expect": []', '"expect": ["id-mismatch"]');
    const { status, stdout } = run("test .", { "a.mcp.json": right, "b.mcp.json": expected });
    expect([status, stdout]).toEqual([0, "✓ a.mcp.json\n✓ b.mcp.json\nNo Server was contacted.\n2 passed, 0 failed\n"]);
  });

  test("exits 1 on an error that was not expected, and says where it is", () => {
    const { status, stdout } = run("test .", { "a.mcp.json": right, "b.mcp.json": wrong });
    expect(status).toBe(1);
    expect(stdout).toMatch(/b\.mcp\.json:\d+:\d+ "id-mismatch" was not expected.*\nNo Server.*\n1 passed, 1 failed\n$/);
  });

  test("finding nothing to run is no pass", () => {
    const { status, stdout } = run("test .", { "a.mcp.json": right.replace('"expect": [],', "") });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/nothing was tested/)]);
  });
});

describe("review", () => {
  test("takes the format from the file's name, and names a damaged hand-in", () => {
    const { status, stderr } = run("review . --out class.csv", { ...handInFiles(3), "cut.txt": '{"handInFormat": 1,' });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^cut\.txt: .*\n3 hand-ins\./)]);
    expect(readFileSync(path.join(cwd, "class.csv"), "utf8")).toMatch(/^\uFEFF"Lesson"/);
  });

  test("names who has not handed in", () => {
    const { stdout, stderr } = run("review . --names names.txt", {
      ...handInFiles(2),
      "names.txt": "1 Ann\n2 Bo\n3 Cy",
    });
    expect([stdout, stderr]).toEqual([
      expect.stringContaining("</strong> 3 Cy"),
      "2 hand-ins. 1 on the list did not hand in.\n",
    ]);
  });

  test("knows the keys of the shipped lesson", () => {
    expect(run("review .", handInFiles(3)).stdout).toContain("✓ key");
  });

  test.each(["review .", "review absent", "review"])("%s cannot run without hand-ins", (args) => {
    expect(run(args)).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("worksheet", () => {
  test("writes the shipped lesson's two pages into a new folder", () => {
    expect(run("worksheet --out print").status).toBe(0);
    expect(readdirSync(path.join(cwd, "print"))).toEqual(
      expect.arrayContaining(["borrowing-rules.en.key.html", "borrowing-rules.en.worksheet.html"]),
    );
  });

  test("takes a lesson that is named after --", () => {
    const lesson = readFileSync("test/classroom/lesson-samples/format-2.lesson.json", "utf8");
    const { stdout } = run("worksheet --out print -- a.lesson.json", { "a.lesson.json": lesson });
    expect(stdout).toContain(".key.html");
    expect(stdout).not.toContain("borrowing-rules");
  });

  test("names the line of a lesson's mistake, and writes nothing", () => {
    const { status, stderr } = run("worksheet a.lesson.json --out print", { "a.lesson.json": '{\n"id" "a"}' });
    expect([status, stderr]).toEqual([2, expect.stringContaining("a.lesson.json, line 2")]);
    expect(readdirSync(cwd)).toEqual(["a.lesson.json"]);
  });
});
