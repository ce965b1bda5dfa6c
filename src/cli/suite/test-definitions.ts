import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { ColumnMapping } from "../../core/contracts/dataset.ts";
import type { EvaluatorDefinition } from "../../core/contracts/evaluator.ts";
import { toBoolean } from "../../core/datasets/cells/cell-types.ts";
import { fieldNamed } from "../../core/datasets/columns/columns.ts";
import { invalid } from "../../core/errors.ts";
import { isJsonObject, type JsonObject } from "../../core/json.ts";
import { definitionFilesIn, type PlacedEvaluator, readEvaluators } from "./evaluator-files.ts";
import { errorIn, readSourceFile, type SourceFile } from "./source-file.ts";
import { caseOfTest } from "./test-case.ts";

const EVALUATORS_FOLDER = "evaluators";
const SETTINGS_FILE = /(?:^|[\\/])(?:domain|level)\.\w+$/i;
const TOOL_FILE = /(?:^|[\\/])tools[\\/]/i;

export interface TestDefinitions {
  /** As JSON Lines. */
  cases: Blob;
  /** The file of each case, in order. */
  origins: string[];
  disabled: number;
  evaluators: PlacedEvaluator<EvaluatorDefinition>[];
}

interface Entry {
  file: SourceFile;
  content: JsonObject;
}

/**
 * Each file holds a test or a list of them, `domain.json` and `level.json` hold settings for the tests below them, and
 * `evaluators/` holds what the tests name. `definedInSuite` are the ids of the evaluators that the suite has itself.
 */
export async function readTestDefinitions(
  folder: string,
  suite: { path: string; columns?: ColumnMapping; definedInSuite: Set<string> },
): Promise<TestDefinitions> {
  const { tests, settings } = await readEntries(folder, suite.path, Object.values(suite.columns ?? {}));
  const enabled = tests
    .map((test) => ({ ...test, above: settingsAbove(test.file.path, settings) }))
    .filter((test) => [...test.above, test].every(isEnabled));
  if (enabled.length === 0) {
    const problem = tests.length > 0 ? 'only tests with "enabled": false' : "no test definitions";
    throw invalid("no_cases", `${folder} holds ${problem}. Add a .json file for each case.`);
  }
  // Whichever key the suite maps to evaluator_id, it is among these values.
  const named = new Set(
    enabled.flatMap(({ content, above }) => [
      ...Object.values(content),
      ...above.map((each) => each.content.evaluator_id),
    ]),
  );
  const inChecks = JSON.stringify(enabled.map(({ content }) => [content.checks, content.turns]));
  const isUsed = (id: string): boolean => (named.has(id) || inChecks.includes(id)) && !suite.definedInSuite.has(id);
  const path = join(folder, EVALUATORS_FOLDER);
  const evaluators = existsSync(path) ? await readEvaluators(path, isUsed) : [];
  const lines = enabled.map(({ content, above }) => {
    const groups = above.map(({ file, content }) => ({
      name: relative(join(file.path, "../.."), dirname(file.path)),
      content,
    }));
    return `${JSON.stringify(
      caseOfTest(
        content,
        groups,
        evaluators.map(({ evaluator }) => evaluator),
      ),
    )}\n`;
  });
  const origins = enabled.map(({ file }) => file.path);
  return { cases: new Blob(lines), origins, disabled: tests.length - enabled.length, evaluators };
}

async function readEntries(
  folder: string,
  suitePath: string,
  mapped: string[],
): Promise<{ tests: Entry[]; settings: Map<string, Entry[]> }> {
  const tests: Entry[] = [];
  const settings = new Map<string, Entry[]>();
  // A test may well be called "level", or lie in a folder about tools.
  const marksTest = (key: string): boolean =>
    mapped.includes(key) || key === "messages" || ["input", "turns", "expected_output"].includes(fieldNamed(key) ?? "");
  for (const path of definitionFilesIn(folder, { recursive: true })) {
    const name = relative(folder, path);
    if (name.split(sep)[0] === EVALUATORS_FOLDER || relative(suitePath, path) === "") continue;
    const file = await readSourceFile(path);
    for (const content of [file.value].flat()) {
      if (!isJsonObject(content)) {
        throw errorIn(file, { path: "", message: 'Write a test definition as an object with "id" and "prompt".' });
      }
      const isTest = Object.keys(content).some(marksTest) || !(SETTINGS_FILE.test(name) || TOOL_FILE.test(name));
      if (isTest) tests.push({ file, content });
      else if (SETTINGS_FILE.test(name))
        settings.set(dirname(path), [...(settings.get(dirname(path)) ?? []), { file, content }]);
    }
  }
  return { tests, settings };
}

/** The outermost first. */
function settingsAbove(path: string, settings: Map<string, Entry[]>): Entry[] {
  const folder = dirname(path);
  return folder === path ? [] : [...settingsAbove(folder, settings), ...(settings.get(folder) ?? [])];
}

function isEnabled({ file, content }: Entry): boolean {
  try {
    return toBoolean(content.enabled ?? true);
  } catch {
    throw errorIn(file, { path: "enabled", message: "Write true or false." });
  }
}
