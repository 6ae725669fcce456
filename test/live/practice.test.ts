import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CheckedFile } from "../../src/core";
import { check } from "../support/check";
import { CLI, connect, NODE, problemsIn, readRecording, recorded, run, scratch } from "./support";

test.each(["2025-11-25", "2026-07-28"])("the practice server speaks %s", async (revision) => {
  const out = scratch();
  const { client } = await connect(recorded(out, [NODE, CLI, "serve", "--lang", "zh-cn"]), revision);
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);

  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ["lookup_rule", true],
    ["get_course_material", true],
  ]);
  const rule = (doc_id) => client.callTool({ name: "lookup_rule", arguments: { doc_id } });
  expect((await rule("D2")).content).toEqual([{ type: "text", text: "D2：最多同时借两件器材。" }]);
  expect((await rule("D3")).content).toEqual([{ type: "text", text: "D3：申请续借需要管理员批准。" }]);

  const course = (course_id) => client.callTool({ name: "get_course_material", arguments: { course_id } });
  expect((await course("silk-road-01")).structuredContent).toMatchObject({
    minutes: 40,
    items: [{ id: "M01" }, { id: "M02" }, { id: "M03" }],
  });
  expect((await course("no-such-course")).isError).toBe(true);

  const { resources } = await client.listResources();
  expect(resources.map(({ uri }) => uri)).toEqual(["school://rules/D2", "school://rules/D3", "course://catalog"]);
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  expect(await read("school://rules/D2")).toBe("D2：最多同时借两件器材。");
  expect(await read("course://catalog")).toContain("silk-road-01");
  await expect(read("school://rules/D9")).rejects.toThrow(/最接近的是.*school:\/\/rules\/D2/);

  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(["prepare_lesson"]);
  const { messages } = await client.getPrompt({ name: "prepare_lesson", arguments: { course_id: "silk-road-01" } });
  expect(messages[0].content.text).toContain("silk-road-01");
  expect(messages[0].content.text).not.toContain("M01");

  await client.close();
  // The official client may probe the revision in a process of its own, which makes a recording of its own.
  const recordings = readdirSync(dirname(out)).map((name) => readRecording(join(dirname(out), name)));
  expect(recordings.flatMap(({ client }) => client).length).toBeGreaterThanOrEqual(12);
  expect(recordings.flatMap(({ text }) => problemsIn(text))).toEqual([]);
});

test("the practice server gives the course fixture the responses that it holds as fixed material", async () => {
  const [fixture, out] = ["fixtures/course-material/01-right.mcp.json", scratch()];
  const { stdout } = await run([NODE, CLI, "send", fixture, "--out", out, "--lang", "en"]);
  expect(stdout.toString()).toMatch(
    /1 request failed. The messages themselves break no rule[^]*responded to 6 requests. Of those, 1 got an error/,
  );
  // The first two are the handshake and the list, which also offer the campus rules.
  const resultsIn = (path) =>
    check(readFileSync(path, "utf8"))
      .exchanges.slice(2)
      .map(({ response }) => response.result);
  expect(resultsIn(out)).toHaveLength(4);
  expect(resultsIn(out)).toMatchObject(resultsIn(fixture));
});

test.each([
  ["fixtures/lesson/round.mcp.json", "en", "D2：最多同时借两件器材。"],
  ["fixtures/lesson-en/round.mcp.json", "zh-cn", "D2: At most two items at a time."],
])("%s gets its response in its own language", async (fixture, language, text) => {
  const out = scratch();
  await run([NODE, CLI, "send", fixture, "--out", out, "--lang", language]);
  expect(readRecording(out).server.at(-1).result.content).toEqual([{ type: "text", text }]);
});

test("both languages cover the same requests", () => {
  const requestsIn = (language) =>
    JSON.parse(readFileSync(`dist/practice-${language}.json`, "utf8")).sources.map(({ exchanges }) =>
      exchanges.map(({ method, params }) => [method, params]),
    );
  expect(requestsIn("en")).toEqual(requestsIn("zh"));
});

test("the target for a lesson's own material gives that material alone", async () => {
  const name = "fixtures/leave-balance/01-right.mcp.json";
  const file = new CheckedFile(readFileSync(name, "utf8"));
  const { practiceServer } = createRequire(import.meta.url)("../../dist/live.js");
  const { command, args } = practiceServer({ language: "en", files: [{ name, file }] });
  const { client } = await connect([command, ...args]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["get_leave_balance", "request_leave"]);
});
