import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    globalSetup: "test/support/global-setup.ts",
    // A worker keeps its modules, and so its browser, from one test file to the next.
    isolate: false,
    // A browser test spends about half of its time waiting, so two cores serve three workers.
    maxWorkers: 3,
    // Only a hang should reach these, however busy the machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
