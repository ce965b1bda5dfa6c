import type { ConnectorDefinitionInput } from "../../contracts/connector.ts";
import type { EvaluatorDefinition } from "../../contracts/evaluator.ts";
import type { SuiteInput } from "../../contracts/suite.ts";
import { invalid } from "../../errors.ts";
import { isJsonObject, type JsonObject } from "../../json.ts";
import { LIMITS } from "../../limits.ts";
import { NOT_IMPORTED } from "../../scoring/promptfoo/assertion.ts";
import { shortened } from "../../text.ts";
import { casesFor, columnNamer, type ImportedCase } from "./cases.ts";
import { type Entry, type ImportNote, NotImported, noteOtherKeys } from "./entry.ts";
import { type ConfigFolder, dataOf, type NamedFile, readData, SCRIPT } from "./files.ts";
import { readPrompts } from "./prompts.ts";
import { readTargets } from "./providers/index.ts";
import { dropPlainChats, judgeOf } from "./providers/openai.ts";
import { withEnvironment } from "./providers/request-template.ts";
import type { ProviderContext } from "./providers/target.ts";
import { withSharedCredentials } from "./shared-credentials.ts";
import { readTests } from "./tests.ts";

export type { ImportNote } from "./entry.ts";
export type { ConfigFolder } from "./files.ts";

export interface ImportedSuite {
  /** As a suite file has it, with `${NAME}` for what comes from the environment. */
  suite: Omit<SuiteInput, "dataset" | "connector"> & { connector: ConnectorDefinitionInput };
  cases: JsonObject[];
  /** How many of them cannot pass, since part of their test was not imported. */
  blocked: number;
}

export interface PromptfooImport {
  /** One for each provider. */
  suites: ImportedSuite[];
  notes: ImportNote[];
}

const TEST_KEYS = ["prompts", "providers", "targets", "tests", "scenarios", "defaultTest"];
/** The last two are only ever read through `$ref`. */
const READ_KEYS = [...TEST_KEYS, "description", "env", "evaluateOptions", "assertionTemplates", "definitions"];

/** Reads a promptfoo configuration and the files that it names. It sends nothing and runs no code. */
export async function importPromptfoo(file: NamedFile, folder: ConfigFolder): Promise<PromptfooImport> {
  if (SCRIPT.test(file.path))
    throw invalid("invalid_import", `${file.path} is code, which is never run. Write it as YAML or JSON.`);
  const config = await readData(file);
  if (!TEST_KEYS.some((key) => config.at(key).isSet)) {
    throw invalid(
      "invalid_import",
      `${file.path} is not a promptfoo configuration: it has no prompts, providers or tests.`,
    );
  }
  const notes = new Map<string, ImportNote>();
  const env = config.at("env").value;
  const context: ProviderContext = {
    env: isJsonObject(env) ? env : {},
    folder,
    notes: (note) => notes.set(`${note.place} ${note.message}`, note),
    columnOf: columnNamer(),
  };
  try {
    return { suites: await readSuites(config, context), notes: [...notes.values()] };
  } catch (error) {
    throw error instanceof NotImported ? invalid("invalid_import", `${error.place}: ${error.message}`) : error;
  }
}

async function readSuites(config: Entry, context: ProviderContext): Promise<ImportedSuite[]> {
  const { folder, notes } = context;
  const options = config.at("evaluateOptions");
  noteOtherKeys(config, READ_KEYS, notes);
  noteOtherKeys(options, ["maxConcurrency", "repeat", "timeoutMs", "showProgressBar", "cache"], notes);
  const targets = await readTargets(config.at(config.at("targets").isSet ? "targets" : "providers"), context);
  const prompts = await readPrompts(config.at("prompts"), folder, notes);
  const defaultTest = await dataOf(folder, config.at("defaultTest"));
  const tests = await readTests(config, defaultTest, folder, notes);
  const title = shortened(config.at("description").text?.replace(/\s+/g, " ").trim() || "promptfoo", 100);
  const within = (key: string, most: number): number | undefined =>
    Math.min(options.at(key).number ?? 0, most) || undefined;
  const timeout = within("timeoutMs", LIMITS.callSeconds * 1000);

  const suites: ImportedSuite[] = [];
  for (const target of targets) {
    const cases = await casesFor(target, tests, prompts, context);
    if (cases.length === 0) continue;
    const rows = cases.map(({ columns }) => columns);
    dropPlainChats(target.connector, rows);
    const connector = withSharedCredentials(target.connector, rows);
    const types = new Set(cases.flatMap(({ checks }) => checks.map(({ type }) => type)));
    const isJudged = [...types].some((type) => type !== "promptfoo");
    const label = shortened(target.names[0]?.replace(/^(https?:\/\/)(?:[^/]*@)?([^?]*).*/s, "$2") ?? "", 60);
    const isTaken = suites.some(({ suite }) => suite.name === `${title} (${label})`);
    const name = targets.length > 1 ? `${title} (${label}${isTaken ? ` ${suites.length + 1}` : ""})` : title;
    const evaluators = sharedChecks(cases);
    suites.push({
      suite: {
        name: withEnvironment(name.replaceAll("{{", "{"), {}),
        connector: { ...connector, timeout_seconds: timeout && timeout / 1000 },
        judge: isJudged
          ? judgeOf(defaultTest.at("options").at("provider"), types.has("semantic_similarity"), context)
          : undefined,
        evaluators,
        concurrency: within("maxConcurrency", LIMITS.concurrency) ?? 4,
        repeats: within("repeat", LIMITS.repeats),
      },
      cases: cases.map(({ columns, checks }) => {
        const own = checks.filter(({ id }) => !evaluators.some((shared) => shared.id === id));
        return own.length > 0 ? { ...columns, checks: own as JsonObject[] } : columns;
      }),
      blocked: cases.filter(({ checks }) => JSON.stringify(checks).includes(`"type":"${NOT_IMPORTED}"`)).length,
    });
  }
  if (suites.length === 0)
    throw invalid("no_cases", `${config.origin.path}: No test is for any of these providers and prompts.`);
  return suites;
}

/** What every case checks alike, as `defaultTest` does, is written once, in the suite. */
function sharedChecks(cases: ImportedCase[]): EvaluatorDefinition[] {
  const texts = cases.map(({ checks }) => new Set(checks.map((check) => JSON.stringify(check))));
  const isShared = (text: string): boolean => !text.includes("${") && texts.every((each) => each.has(text));
  const shared = cases.length > 1 ? cases[0]?.checks.filter((check) => isShared(JSON.stringify(check))) : [];
  return (shared ?? []).slice(0, LIMITS.evaluators / 2);
}

export function casesFile({ cases }: Pick<ImportedSuite, "cases">): string[] {
  return cases.map((record) => `${JSON.stringify(record)}\n`);
}
