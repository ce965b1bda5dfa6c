import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Short files that take long. In a fresh clone Vitest knows no times, and would start them last. */
const LONGEST = [
  "e2e/api/crashes",
  "e2e/cli/hosting",
  "e2e/cli/compatibility",
  "e2e/cli/interruptions",
  "e2e/api/monitors",
  "e2e/cli/gate",
  "e2e/cli/baselines",
  "e2e/cli/examples",
  "e2e/api/schedules",
  "e2e/cli/package",
  "e2e/api/cloudflare-limits",
  "e2e/cli/generate",
  "src/testing/simulation/simulate",
  "src/core/datasets/export",
  "src/core/response/formats",
];

/** Starts each project's long files first, so that no core is idle while the last one ends. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const projects = Map.groupBy(await super.sort(files), ({ project }) => project);
    return [...projects.values()].flatMap((own) => own.sort((a, b) => rankOf(a) - rankOf(b)));
  }
}

function rankOf({ moduleId }: TestSpecification): number {
  const rank = LONGEST.findIndex((name) => moduleId.endsWith(`/${name}.test.ts`));
  return rank < 0 ? LONGEST.length : rank;
}
