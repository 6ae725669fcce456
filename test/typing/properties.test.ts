import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { json } from "../../src/cli/formats/json";
import { text as terminal } from "../../src/cli/formats/text";
import { valueAt } from "../../src/core/base/json";
import { applyEdits } from "../../src/core/base/span";
import { read } from "../../src/core/formats/read";
import { formatEdits } from "../../src/core/ide/formatting";
import { lookup, textResponse } from "../../src/core/lint/examples";
import { ParsedFile } from "../../src/core/syntax/parsed-file";
import { LESSON, lessonWith, marksOf } from "../core/support";
import { check, type Checked } from "../support/check";
import { FORMS, lostLinesIn, typosIn } from "./forms";
import { holds, mutationsOf, soup } from "./mutations";
import { formatted } from "../support/formatted";

const FORMAT = { tabSize: 4, insertSpaces: true, eol: "\n" };
const CUSTOM = LESSON.replaceAll("doc_id", "clause").replace("{", '{\n  "labelArgument": "clause",');
const FILES = [LESSON, CUSTOM, ...Object.values(FORMS)];

function everyOutputOf(report: Checked): string {
  const explanations = report.findings.map((_, index) => report.file.explain(index));
  return JSON.stringify([formatted(terminal, report.file), formatted(json, report.file, "a", "zh"), explanations]);
}

describe("the reader", () => {
  it("takes any text, and marks only places that the text has", () => {
    holds(
      fc.oneof(soup, mutationsOf(FILES, 6), fc.string({ unit: "binary" })),
      (text) => {
        for (const { rule, span } of check(text).findings) {
          expect(rule.name).not.toBe("check-incomplete");
          expect([0, span.start, span.end, text.length]).toEqual(
            [0, span.start, span.end, text.length].sort((a, b) => a - b),
          );
        }
      },
      1500,
    );
  });

  it("agrees with JSON.parse on valid JSON, however it is indented and whatever comments it has", () => {
    const gaps = fc.array(fc.constantFrom("", " ", "\n", "\n      ", "\r\n\t", "\n  ", " /* } */", '// "\n'), {
      minLength: 1,
    });
    const around = (value: unknown) => [[value], { messages: [value, lookup(3)] }, { ...lookup(3), params: value }];
    const values = fc
      .oneof(fc.jsonValue({ stringUnit: "binary" }), fc.jsonValue())
      .chain((value) => fc.constantFrom(...around(value)));
    holds(fc.tuple(values, gaps), ([value, spaces]) => {
      let count = 0;
      const strict = JSON.stringify(value);
      const text = strict.replace(/"(?:\\.|[^"\\])*"|[{}[\],:]/g, (token) => token + spaces[count++ % spaces.length]);
      const { nodes, flaws } = new ParsedFile(text);
      expect(flaws).toEqual([]);
      expect(nodes.map((node) => JSON.stringify(node.value))).toEqual([strict]);
    });
  });

  it("never takes a message that JSON.parse refuses for a flawless one", () => {
    holds(mutationsOf([JSON.stringify(lookup(3))]), (text) => {
      const { flaws, messages, comments } = read(text);
      if (flaws.length > 0 || comments.length > 0 || text.includes("```")) return;
      for (const { value, source } of messages)
        expect(JSON.parse(text.slice(source.extent.start, source.extent.end))).toEqual(value);
    });
  });
});

const NAMED = { name: "a.mcp.json" };

describe("repairs and the formatter", () => {
  /** What the student has to reason about, as far as it can be made out. */
  function studentsOwn(text: string) {
    const { messages, fixture } = read(text, NAMED);
    const paths = [
      ["id"],
      ["params", "name"],
      ["params", "arguments", "doc_id"],
      ["params", "arguments", "clause"],
      ["result", "content", 0, "text"],
    ];
    const settings = ["permission", "labelArgument"].map((key) => fixture.settings.get(key)?.value);
    return { messages: messages.map(({ value }) => paths.map((path) => valueAt(value, path))), settings };
  }
  /** The same things as they are written, wherever they stand. */
  const written = (text: string) =>
    text
      .replace(/[\s\u200b]/g, "")
      .match(/\b(?:id|doc_id|clause|name|permission|lookup_rule|read|D\d)\b|(?<![.\d])[348]\b|最多.{0,9}材/g);

  it("change no id, document, label, tool name or permission, and settle", () => {
    let repairCount = 0;
    holds(mutationsOf(FILES), (start) => {
      let text = start;
      for (let round = 0; ; round++) {
        const repairs = check(text, NAMED).findings.flatMap(({ quickFix }) => quickFix ?? []);
        if (!repairs[0]) return;
        expect(round).toBeLessThan(12);
        for (const { edits } of repairs) {
          repairCount++;
          const repaired = applyEdits(text, edits);
          expect(written(repaired)).toEqual(written(text));
          // Fixing a key's spelling may bring what is under it into view; fixing punctuation changes no value.
          if (edits.every((edit) => edit.text.length <= 1)) expect(studentsOwn(repaired)).toEqual(studentsOwn(text));
        }
        text = applyEdits(text, repairs[0].edits);
      }
    });
    expect(repairCount).toBeGreaterThan(50);
  });

  it("format without changing anything but white space, and only once", () => {
    let editCount = 0;
    holds(mutationsOf(FILES, 2), (text) => {
      const edits = formatEdits(read(text), FORMAT);
      const formatted = applyEdits(text, edits);
      editCount += edits.length;
      expect(formatted.replace(/[ \t\r\n]/g, "")).toBe(text.replace(/[ \t\r\n]/g, ""));
      expect(read(formatted).messages.map(({ value }) => value)).toEqual(read(text).messages.map(({ value }) => value));
      expect(studentsOwn(formatted)).toEqual(studentsOwn(text));
      expect(formatEdits(read(formatted), FORMAT)).toEqual([]);
    });
    expect(editCount).toBeGreaterThan(1000);
  });

  it("leave a misdecoded file alone", () => {
    holds(
      mutationsOf(FILES).map((text) => text.replace(/[\u4e00-\u9fff]/g, "\uFFFD")),
      (text) => {
        fc.pre(text.includes("\uFFFD"));
        const { findings, transcript, file } = check(text, { ...NAMED, isMisdecoded: true });
        expect(findings.filter(({ rule }) => rule.name === "file-encoding")).toHaveLength(1);
        expect(file.findings().filter(({ quickFix }) => quickFix)).toEqual([]);
        expect(formatEdits(transcript, FORMAT)).toEqual([]);
      },
      500,
    );
  });
});

describe("after permission is denied", () => {
  const reply = textResponse(3, "D2: 两件 twoitems");
  const tools = [{ name: "lookup_rule", inputSchema: { type: "object" }, requires: ["read"] }];
  const files = [
    { permission: "none", request: lookup(3), response: reply },
    { response: reply, request: lookup(3), permission: "none" },
    { permission: "none", request: lookup(8), response: { ...reply, result: { content: "两件 twoitems" } } },
    { permission: "none", request: lookup(3), respnse: { result: "两件" } },
    { permission: "none", messages: [lookup(3), reply, reply, { ...reply, id: 9, result: "两件" }, reply.result] },
    {
      permission: "none",
      messages: [
        [lookup(3), lookup(3)],
        [reply, reply],
      ],
    },
  ].flatMap((file) => [JSON.stringify(file), JSON.stringify(file, null, 2)]);

  it.each([
    ...files,
    JSON.stringify({ permission: "write", tools, messages: [lookup(3), reply, { ...reply, id: null }] }),
  ])("no output repeats the body of file %#", (text) => {
    expect(check(text).exchanges[0]?.isDenied).toBe(true);
    expect(everyOutputOf(check(text))).not.toMatch(/两件|twoitems/);
  });

  it("nor does any after a typo in the JSON", () => {
    const leaks = files
      .slice(0, 6)
      .concat(files.slice(8, 10))
      .flatMap((clean) =>
        [...typosIn(clean), ...lostLinesIn(clean)].filter(({ text }, index) => {
          if (index % 5 > 0 || !/permission\W+none"|permission"\W+none/.test(text)) return false;
          const report = check(text);
          // A mark typed inside the setting's own quotes makes it another setting.
          const isStillNone = !report.transcript.isReadable || report.transcript.fixture.permission?.length === 0;
          return isStillNone && /两件|twoitems/.test(everyOutputOf(report));
        }),
      );
    expect(leaks.map(({ text }) => text).slice(0, 5)).toEqual([]);
  });

  it("a typo in the method does not let the body through", () => {
    for (const typo of [
      ["tools/call", "tool/call"],
      ['"method"', '"metod"'],
      ['"none"', "none"],
      ['"none"', "“none”"],
    ] as [string, string][]) {
      expect(everyOutputOf(check(lessonWith(['"read"', '"none"'], typo)))).not.toContain("两件");
    }
  });
});

describe("an exercise", () => {
  const mark = (text: string) => text.replace("{", '{\n  "exercise": "step-4",');
  const heldBack = (text: string) => check(text, { holdBack: "always" });

  it("looks the same while held back, whatever the ids, the permission and the document say", () => {
    const choices = fc.record({
      asked: fc.constantFrom(3, 8),
      answered: fc.constantFrom(3, 8, 9),
      permission: fc.constantFrom("read", "none", "mail"),
      document: fc.constantFrom("D2", "D3", "D9"),
      form: fc.constantFrom("pair", "list"),
      typo: fc.constantFrom("", ",", "，"),
    });
    holds(
      choices,
      ({ asked, answered, permission, document, form, typo }) => {
        const outputOf = (request: object, response: object, granted: string) => {
          const messages = form === "pair" ? { request, response } : { messages: [request, response] };
          const text = JSON.stringify({ exercise: "step-4", permission: granted, ...messages }, null, 2);
          // The heading repeats the request's own id, which gives nothing away.
          return everyOutputOf(heldBack(text.replace('器材。"', `器材。"${typo}`))).replace(/\(id \d\)/g, "");
        };
        const reply = (id: number) => textResponse(id, "D2：最多同时借两件器材。");
        expect(outputOf(lookup(asked, document), reply(answered), permission)).toBe(
          outputOf(lookup(3), reply(3), "read"),
        );
      },
      200,
    );
  });

  it("stays one through any typo of punctuation, and a misspelt key", () => {
    const clean = mark(FORMS.fixture ?? "");
    const unmarked = [clean, JSON.stringify(JSON.parse(clean))].flatMap((text) =>
      [...typosIn(text)].filter((typo) => !read(typo.text).isExercise),
    );
    expect(unmarked).toEqual([]);
    for (const key of ["exercse", "Exercise", "exercise ", "ｅxercise"])
      expect(read(clean.replace("exercise", key)).isExercise).toBe(true);
    expect(read(LESSON).isExercise).toBe(false);
  });

  it("still has its writing checked", () => {
    expect(marksOf(heldBack(mark(lessonWith(['"id": 3,', '"id": 8，']))))).toEqual(["json-punctuation ，"]);
  });
});

describe("a configuration", () => {
  const local = { command: "private-program", args: ["--private-flag"], env: { KEY: "private-value" } };
  const remote = { type: "http", url: "https://private.example/mcp" };
  const configurations = [
    { mcpServers: { local, remote } },
    { servers: { remote }, inputs: [] },
    { mcp: { servers: { local } } },
    { local, remote },
    local,
  ];

  it.each(configurations)(
    "gets no protocol finding and has no value printed, whole or damaged: %j",
    (configuration) => {
      for (const clean of [JSON.stringify(configuration), JSON.stringify(configuration, null, 2)]) {
        // A mark typed inside a key's quotes may leave valid JSON that is no configuration.
        const damaged = [...typosIn(clean)]
          .map(({ text }) => text)
          .filter((text) => new ParsedFile(text).flaws.length > 0);
        const loud = [clean, clean.slice(1, -1), clean.slice(0, -12), ...damaged].filter((text) => {
          const report = check(text);
          const isOfProtocol = ({ rule }) => !/^(json|configuration)-/.test(rule.name);
          return report.findings.some(isOfProtocol) || everyOutputOf(report).includes("private");
        });
        expect(loud.slice(0, 5)).toEqual([]);
      }
    },
  );
});
