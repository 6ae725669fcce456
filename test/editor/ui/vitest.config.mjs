import { defineConfig } from "vitest/config";
import { ROOT } from "../launch/machine.mjs";

export default defineConfig(({ mode }) => ({
  root: ROOT,
  test: {
    include: [`test/editor/ui/*.${mode === "bench" ? "bench" : "test"}.ts`],
    globalSetup: "test/editor/ui/install.mjs",
    fileParallelism: false,
    reporters: "verbose",
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
  },
}));
