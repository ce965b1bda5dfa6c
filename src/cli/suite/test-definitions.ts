import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { EvaluatorDefinition } from "../../core/contracts/evaluator.ts";
import { invalid } from "../../core/errors.ts";
import { isJsonObject } from "../../core/json.ts";
import { definitionFilesIn, type PlacedEvaluator, readEvaluators } from "./evaluator-files.ts";
import { errorIn, readSourceFile } from "./source-file.ts";

const EVALUATORS_FOLDER = "evaluators";

export interface TestDefinitions {
  /** As JSON Lines. */
  cases: Blob;
  /** The file of each case, in order. */
  origins: string[];
  evaluators: PlacedEvaluator<EvaluatorDefinition>[];
}

/** Each file of the folder holds a case or a list of them, and `evaluators/` holds the evaluators that they name. */
export async function readTestDefinitions(folder: string, suitePath: string): Promise<TestDefinitions> {
  const isCase = (path: string): boolean =>
    relative(folder, path).split(sep)[0] !== EVALUATORS_FOLDER && relative(suitePath, path) !== "";
  const lines: string[] = [];
  const origins: string[] = [];
  for (const path of definitionFilesIn(folder, { recursive: true }).filter(isCase)) {
    const file = await readSourceFile(path);
    for (const definition of [file.value].flat()) {
      if (!isJsonObject(definition)) {
        throw errorIn(file, { path: "", message: 'Write a test definition as an object with "id" and "prompt".' });
      }
      lines.push(`${JSON.stringify(definition)}\n`);
      origins.push(path);
    }
  }
  if (lines.length === 0) {
    throw invalid("no_cases", `${folder} holds no test definitions. Add a .json file for each case.`);
  }
  const evaluators = join(folder, EVALUATORS_FOLDER);
  return {
    cases: new Blob(lines),
    origins,
    evaluators: existsSync(evaluators) ? await readEvaluators(evaluators) : [],
  };
}
