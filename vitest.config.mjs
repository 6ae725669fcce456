import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**", "test/page/**", "test/wine/**"],
    globalSetup: ["generate.mjs"],
    testTimeout: 60_000,
    // Each worker imports the core once, not once a file. So a test may not mock a module or leave a global changed.
    isolate: false,
    // The default leaves one core idle, which on a machine with two is half of them.
    maxWorkers: availableParallelism(),
  },
});
