import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { listenOnLoopback } from "../../src/live/loopback";

async function listening() {
  const handle = vi.fn((_, response) => response.end("hello"));
  const server = await listenOnLoopback(0, handle);
  onTestFinished(() => server.close());
  return { ...server, handle };
}

async function statusOf(origin, headers) {
  const [response] = await once(request(origin, { headers }).end(), "response");
  return response.resume().statusCode;
}

test.each([{}, { host: "LOCALHOST:1" }, { host: "[::1]" }, { origin: "http://localhost:6274" }])(
  "lets %j through",
  async (headers) => {
    const { origin } = await listening();
    expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]\d*$/);
    expect(await statusOf(origin, headers)).toBe(200);
  },
);

test.each([
  { host: "other.test" },
  { host: "localhost.other.test" },
  { origin: "https://other.test" },
  { origin: "http://127.0.0.1.other.test" },
  { origin: "null" },
  { origin: "" },
])("refuses %j before the handler runs", async (headers) => {
  const { origin, handle } = await listening();
  expect(await statusOf(origin, headers)).toBe(403);
  expect(handle).not.toHaveBeenCalled();
});

test("says that a port is in use", async () => {
  const port = Number(new URL((await listening()).origin).port);
  await expect(listenOnLoopback(port, () => {})).rejects.toMatchObject({
    text: { en: expect.stringContaining(`using port ${port}`), zh: expect.stringContaining("占用") },
  });
});
