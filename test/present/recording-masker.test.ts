import { expect, test } from "vitest";
import { RecordingMasker, type Entry } from "../../src/core";

const SECRET = "q7Zp4r8T/Lm9X&c2Vb8";
const named = (value = SECRET): Entry => ({ from: "client", json: JSON.stringify({ arguments: { api_key: value } }) });
const result = (text: string): Entry => ({ from: "server", json: `{"id":1,"result":{"text":"Hello ${text}!"}}` });
const MASKED = '{"from":"server","message":{"id":1,"result":{"text":"Hello [REDACTED]!"}}}';

test.each<[string, (masker: RecordingMasker) => unknown]>([
  ["an argument", (masker) => masker.line(named())],
  ["a header", (masker) => masker.line({ json: "{}", headers: { Authorization: `Bearer ${SECRET}` } })],
  ["a cookie", (masker) => masker.line({ json: "{}", headers: { Cookie: `sid=${SECRET}; theme=dark` } })],
  ["a stray line", (masker) => masker.line({ text: `API_KEY='${SECRET}'` })],
  ["the environment", (masker) => masker.learnNamed({ DB_PASS: SECRET })],
  ["the command", (masker) => masker.learnNamed(["serve", "--api-key", SECRET])],
  ["a value with no name", (masker) => masker.learnValues(["Hello", `Custom ${SECRET}`])],
])("a secret from %s is masked in a later result, and in no other connection", (_, teach) => {
  const masker = new RecordingMasker();
  teach(masker);
  expect(masker.line(result(SECRET))).toBe(MASKED);
  expect(new RecordingMasker().line(result(SECRET))).toContain(SECRET);
});

test("a repeat is masked in every kind of line, however it is escaped", () => {
  const masker = new RecordingMasker();
  masker.line(named());
  expect(masker.line(result(SECRET.replace("/", "\\/").replace("&", "\\u0026")))).toBe(MASKED);
  const lines = [
    masker.line({ text: `got ${SECRET}` }),
    masker.line({ event: "exit", detail: SECRET }),
    masker.line({ json: "{}", headers: { "mcp-name": SECRET } }),
    masker.header({ command: ["serve", SECRET] }, {}),
  ];
  expect(lines.filter((line) => line.includes("Lm9X"))).toEqual([]);
});

test("a long secret is masked whole", () => {
  const masker = new RecordingMasker();
  masker.line(named("q7Zp4Lm9".repeat(100)));
  expect(masker.line(result("q7Zp4Lm9".repeat(100)))).toBe(MASKED);
});

test("ids and ordinary words stay", () => {
  const masker = new RecordingMasker();
  masker.learnNamed({ password: "postgres", api_key: SECRET, MODEL: "qwen2coder7b" });
  const json = JSON.stringify({ id: `${SECRET}-1`, result: { text: "postgres qwen2coder7b" } });
  expect(masker.line({ json })).toBe(`{"message":${json}}`);
});
