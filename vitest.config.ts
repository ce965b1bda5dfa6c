import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const slow = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // The default second is less than a page or a server may need while other files keep the cores busy.
  expect: { poll: { timeout: 30_000 } },
  globalSetup: "src/testing/server/global-setup.ts",
};

export default defineConfig({
  test: {
    // Files take turns in a few long-lived processes, which keep their imports, their server and their browser.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    // One more than the cores, since a file often waits for a retry or a schedule.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      { name: "unit", include: ["{src,web,examples,scripts}/**/*.test.ts"], testTimeout: 60_000 },
      { name: "e2e", include: ["e2e/{api,cli}/**/*.test.ts"], ...slow },
      { name: "browser", include: ["e2e/browser/**/*.test.ts"], ...slow },
      // Reads third-party files that are not in the repository.
      { name: "corpus", include: ["e2e/corpus/**/*.test.ts"], ...slow },
    ].map((test) => ({ extends: true, test })),
  },
});
