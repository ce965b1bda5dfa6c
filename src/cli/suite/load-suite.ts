import { statSync } from "node:fs";
import { basename } from "node:path";
import type { EvaluatorDefinition } from "../../core/contracts/evaluator.ts";
import { type Environment, expandEnvironment } from "../../core/credentials/environment.ts";
import { isJsonObject, type JsonObject } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import { openFile } from "../files.ts";
import { missingFile, type PlacedEvaluator, resolveEvaluators } from "./evaluator-files.ts";
import { type DatasetSource, type SuiteFileContent, suiteFileSchema } from "./schema.ts";
import { errorIn, readSourceFile, type SourceFile, validateIn } from "./source-file.ts";
import { readTestDefinitions } from "./test-definitions.ts";

/** Cases as the server reads them. */
export interface CaseFile {
  /** What to call it in messages. */
  path: string;
  /** Its extension tells the format. */
  filename: string;
  bytes: Blob;
  /** Where each line came from, if it was put together from several files. */
  origins?: string[];
  /** How many test definitions were left out. */
  disabled?: number;
}

/** A suite file with all that it names read in. */
export interface LoadedSuite {
  file: SourceFile;
  content: SuiteFileContent;
  /** Null for a saved dataset. */
  cases: CaseFile | null;
  evaluators: PlacedEvaluator[];
  caseEvaluators: PlacedEvaluator<EvaluatorDefinition>[];
}

/** `overrides` stand in for the parts of a suite that a command does not use. */
export async function loadSuite(
  path: string,
  environment: Environment,
  overrides: JsonObject = {},
): Promise<LoadedSuite> {
  const file = await readSourceFile(path);
  if (!isJsonObject(file.value)) {
    const message = 'A suite has the keys name, connector, dataset and evaluators. "plumbline init" writes one.';
    throw errorIn(file, { path: "", message });
  }
  const { suite, issues } = expandEnvironment({ ...withoutEmptyKeys(file.value), ...overrides }, environment);
  if (issues.length > 0) throw errorIn(file, ...issues);
  const content = validateIn(file, "", suiteFileSchema, suite);
  if (typeof content.connector === "string" && /^https?:\/\//i.test(content.connector)) {
    throw errorIn(file, { path: "connector", message: "Put an address under url, as in connector: { url: … }." });
  }
  const evaluators = await resolveEvaluators(file, content.evaluators);
  const written = (content.case_evaluators ?? []).map((evaluator, index) => ({
    evaluator,
    file,
    place: `case_evaluators[${index}]`,
  }));
  const listedIds = new Set([...evaluators, ...written].map(({ evaluator }) => idOf(evaluator)));
  const { cases, evaluators: ofFolder = [] } = await readCases(file, content.dataset, listedIds);
  return { file, content, cases, evaluators, caseEvaluators: [...written, ...ofFolder] };
}

export function idOf(evaluator: EvaluatorDefinition | string): string {
  return typeof evaluator === "string" ? evaluator : evaluator.id;
}

/** YAML reads a key whose lines are all commented out as null. */
function withoutEmptyKeys(object: JsonObject, parent = ""): JsonObject {
  const entries = Object.entries(object).filter(([, value]) => value !== null);
  const isSection = (key: string): boolean => parent === "connector" || (parent === "" && key !== "variables");
  return Object.fromEntries(
    entries.map(([key, value]) => [key, isJsonObject(value) && isSection(key) ? withoutEmptyKeys(value, key) : value]),
  );
}

async function readCases(
  file: SourceFile,
  dataset: DatasetSource,
  definedInSuite: Set<string>,
): Promise<{ cases: CaseFile | null; evaluators?: PlacedEvaluator<EvaluatorDefinition>[] }> {
  if (dataset.cases) {
    const bytes = new Blob(dataset.cases.map((record) => `${JSON.stringify(record)}\n`));
    const origins = dataset.cases.map((_, index) => file.describe({ path: `dataset.cases[${index}]`, message: "" }));
    return {
      cases: { path: file.path, filename: "cases.jsonl", bytes, origins: origins.map((at) => at.slice(0, -2)) },
    };
  }
  if (!dataset.file) return { cases: null };
  const path = file.resolve(dataset.file);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw missingFile(file, "dataset.file", path);
  if (!stats.isDirectory()) {
    return { cases: { path, filename: basename(path), bytes: await openFile(path, LIMITS.datasetBytes) } };
  }
  const { cases, evaluators, ...found } = await readTestDefinitions(path, {
    path: file.path,
    columns: dataset.columns,
    definedInSuite,
  });
  return { cases: { path, filename: "cases.jsonl", bytes: cases, ...found }, evaluators };
}
