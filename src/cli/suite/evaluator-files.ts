import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type EvaluatorDefinition, evaluatorDefinitionSchema } from "../../core/contracts/evaluator.ts";
import { isJsonObject, type JsonObject } from "../../core/json.ts";
import { definitionsIn } from "../../core/scoring/evaluator-file.ts";
import { placeWithin } from "../../core/validation/error-place.ts";
import { errorIn, readSourceFile, type SourceFile, validateIn } from "./source-file.ts";

const DEFINITION_FILE = /\.(json|ya?ml)$/i;

/** An evaluator, or a saved one's name, with where it is written. */
export interface PlacedEvaluator<Evaluator = EvaluatorDefinition | string> {
  evaluator: Evaluator;
  file: SourceFile;
  place: string;
}

/** Replaces each file or folder in a suite's list with the evaluators in it. */
export async function resolveEvaluators(
  file: SourceFile,
  listed: (EvaluatorDefinition | string)[],
): Promise<PlacedEvaluator[]> {
  const resolved: PlacedEvaluator[] = [];
  for (const [index, evaluator] of listed.entries()) {
    const place = `evaluators[${index}]`;
    if (typeof evaluator !== "string" || !(DEFINITION_FILE.test(evaluator) || /[\\/]/.test(evaluator))) {
      resolved.push({ evaluator, file, place });
      continue;
    }
    const path = file.resolve(evaluator);
    if (!existsSync(path)) throw missingFile(file, place, path);
    resolved.push(...(await readEvaluators(path)));
  }
  return resolved;
}

/** From one file, or from each file of a folder. Those that are not used are not checked either. */
export async function readEvaluators(
  path: string,
  isUsed = (_id: string): boolean => true,
): Promise<PlacedEvaluator<EvaluatorDefinition>[]> {
  const paths = statSync(path).isDirectory() ? definitionFilesIn(path) : [path];
  const evaluators: PlacedEvaluator<EvaluatorDefinition>[] = [];
  for (const each of paths) evaluators.push(...evaluatorsIn(await readSourceFile(each), isUsed));
  return evaluators;
}

/** In an order that is the same on every system, with `test_2` before `test_10`. */
export function definitionFilesIn(folder: string, { recursive = false } = {}): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return readdirSync(folder, { recursive, encoding: "utf8" })
    .filter((name) => DEFINITION_FILE.test(name) && !/(^|[\\/])\./.test(name))
    .sort(compare)
    .map((name) => join(folder, name));
}

export function missingFile(file: SourceFile, place: string, path: string): Error {
  return errorIn(file, { path: place, message: `There is no file ${path}. Paths start from the suite file's folder.` });
}

function evaluatorsIn(file: SourceFile, isUsed: (id: string) => boolean): PlacedEvaluator<EvaluatorDefinition>[] {
  return definitionsIn(file.value).flatMap(({ item, place }) => {
    const { id, type } = isJsonObject(item) ? item : ({} as JsonObject);
    if (typeof id === "string" && !isUsed(id)) return [];
    if (type === "predefined") {
      const message = `"${id}" is not one of two_pass, keyword and tool_call. Define it in the suite, or disable the tests that name it.`;
      throw errorIn(file, { path: placeWithin(place, "type"), message });
    }
    return [{ evaluator: validateIn(file, place, evaluatorDefinitionSchema, item), file, place }];
  });
}
