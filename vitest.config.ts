import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./src/testing/longest-first.ts";

const cores = availableParallelism();
/** These tests mostly compute, so more processes would only repeat the work of starting. */
const computing = { maxWorkers: Math.min(cores + 1, 8), sequence: { groupOrder: 2 } };
/** These often wait for a retry, an alarm or a schedule. */
const waiting = { maxWorkers: Math.min(cores + 3, 10), sequence: { groupOrder: 1 } };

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
    sequence: { sequencer: LongestFirst },
    projects: [
      { name: "unit", include: ["{src,web,examples,scripts}/**/*.test.ts"], testTimeout: 60_000, ...computing },
      { name: "e2e", include: ["e2e/{api,cli}/**/*.test.ts"], ...slow, ...waiting },
      { name: "browser", include: ["e2e/browser/**/*.test.ts"], ...slow, ...computing },
      // Reads third-party files that are not in the repository.
      { name: "corpus", include: ["e2e/corpus/**/*.test.ts"], ...slow, ...computing },
    ].map((test) => ({ extends: true, test })),
  },
});
