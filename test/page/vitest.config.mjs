import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/page/*.test.ts"],
    testTimeout: 90_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 15_000 } },
    // The first file may have to install Chromium.
    fileParallelism: false,
  },
});
