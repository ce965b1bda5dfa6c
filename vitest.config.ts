import { defineConfig } from "vitest/config";

const slow = { testTimeout: 120_000, hookTimeout: 120_000, globalSetup: "src/testing/server/global-setup.ts" };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["{src,web,examples,scripts}/**/*.test.ts"], testTimeout: 60_000 } },
      { test: { name: "e2e", include: ["e2e/{api,cli}/**/*.test.ts"], ...slow } },
      { test: { name: "browser", include: ["e2e/browser/**/*.test.ts"], ...slow } },
      // Reads third-party files that are not in the repository.
      { test: { name: "corpus", include: ["e2e/corpus/**/*.test.ts"], ...slow } },
    ],
  },
});
