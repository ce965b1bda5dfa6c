import { type QuickEvalProgress, type SavedSuite, saveWithoutRun } from "../../../../src/client/quick-eval.ts";
import { type Environment, expandEnvironment } from "../../../../src/core/credentials/environment.ts";
import { invalid } from "../../../../src/core/errors.ts";
import { casesFile, type ImportedSuite } from "../../../../src/core/importers/promptfoo/index.ts";
import { api } from "../../../api/api.ts";

/** By a suite's name, how far saving it has come, so that trying again saves none twice. */
export type ImportProgress = Map<string, QuickEvalProgress & { saved?: SavedSuite }>;

export async function saveSuites(
  project: string,
  suites: ImportedSuite[],
  environment: Environment,
  all: ImportProgress,
): Promise<SavedSuite[]> {
  const saved: SavedSuite[] = [];
  for (const imported of suites) {
    const { suite, issues } = expandEnvironment(JSON.parse(JSON.stringify(imported.suite)), environment);
    if (issues[0]) throw invalid("invalid_input", issues[0].message);
    const { input = "", checks: _, ...variables } = imported.cases[0] ?? {};
    const questions = { upload: new Blob(casesFile(imported)), query: { filename: "cases.jsonl" } };
    const quick = { ...(suite as unknown as ImportedSuite["suite"]), sample: { input, variables }, questions };
    const progress = all.get(imported.suite.name) ?? {};
    all.set(imported.suite.name, progress);
    progress.saved ??= await saveWithoutRun(api, project, quick, progress);
    saved.push(progress.saved);
  }
  return saved;
}
