import type { EvaluatorDefinition } from "../../contracts/evaluator.ts";
import { columnKey, fieldNamed } from "../../datasets/columns/columns.ts";
import { isRagasName } from "../../datasets/columns/other-tools.ts";
import { asText, type JsonObject } from "../../json.ts";
import { shortened } from "../../text.ts";
import { blockedChecks, checksOf } from "./checks.ts";
import { attempt, type Entry, NotImported } from "./entry.ts";
import { needsContext } from "./judged-checks.ts";
import { fillPrompt, type Prompt } from "./prompts.ts";
import type { NamedTarget } from "./providers/index.ts";
import type { ProviderContext } from "./providers/target.ts";
import type { Test } from "./tests.ts";
import { assertFewCases, variableSets } from "./variables.ts";

export interface ImportedCase {
  columns: JsonObject;
  checks: EvaluatorDefinition[];
}

const LONGEST_ID = 150;
const LONGEST_TAG = 60;

/** A case for each test, each choice of its variables and each prompt, in promptfoo's order. */
export async function casesFor(
  target: NamedTarget,
  tests: Test[],
  prompts: Prompt[],
  context: ProviderContext,
): Promise<ImportedCase[]> {
  const { folder, notes, env, columnOf } = context;
  const cases: ImportedCase[] = [];
  const freeId = idNumberer();
  for (const [index, test] of tests.entries()) {
    if (target.names.length > 0 && !isChosen(test.setting("providers"), target.names)) continue;
    const chosen = prompts.filter(({ names, template }) => isChosen(test.setting("prompts"), [...names, template]));
    if (chosen.length === 0)
      notes(test.setting("prompts").note("It names no prompt by its label or id, so the test is left out."));
    const sets = await attempt(() => variableSets(test, folder));
    for (const variables of sets instanceof NotImported ? [{}] : sets) {
      const scope = { env, ...variables };
      const checks =
        test.obstacle ??
        (sets instanceof NotImported ? sets : await attempt(() => checksOf({ test, scope, folder, notes })));
      for (const prompt of chosen) {
        const request =
          prompt.obstacle ?? (await attempt(() => target.columns(fillPrompt(prompt, test, scope, notes), scope)));
        const outcome = request instanceof NotImported ? request : checks;
        const scored = outcome instanceof NotImported ? blockedChecks(outcome, notes) : outcome;
        const label =
          prompts.length > 1 ? shortened(prompt.names[0] ?? `prompt ${prompts.indexOf(prompt) + 1}`, 30) : [];
        const title = shortened(test.description?.replace(/\s+/g, " ").trim() || `test ${index + 1}`, LONGEST_ID);
        const tags = [label, tagsOf(test)].flat();
        const sent = request instanceof NotImported ? await standInRequest(target, prompt) : request;
        const columns = {
          id: freeId([title, label].flat().join(" / ")),
          input: sent.input ?? "",
          ...(tags.length > 0 && { tags }),
          ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [columnOf(name), value])),
          ...sent,
          ...(scored.some(needsContext) && {
            retrieval_context: [(variables as JsonObject).context ?? []].flat().map(asText),
          }),
        };
        assertFewCases(cases.push({ columns, checks: scored }));
      }
    }
  }
  return cases;
}

async function standInRequest(target: NamedTarget, { template }: Prompt): Promise<JsonObject> {
  const request = await attempt(() => target.columns(template, {}));
  return request instanceof NotImported ? { input: template } : request;
}

/** By a name, by its start before a colon, or by its start and a `*`. With no list, all are chosen. */
function isChosen(list: Entry, names: string[]): boolean {
  const fits = (wanted: string, name: string): boolean =>
    name === wanted || name.startsWith(wanted.endsWith("*") ? wanted.slice(0, -1) : `${wanted}:`);
  return !list.isSet || list.items.some(({ text = "" }) => names.some((name) => fits(text, name)));
}

function idNumberer(): (wanted: string) => string {
  const counts = new Map<string, number>();
  return function freeId(wanted): string {
    const count = (counts.get(wanted) ?? 0) + 1;
    counts.set(wanted, count);
    return count === 1 ? wanted : freeId(`${wanted} (${count})`);
  };
}

function tagsOf({ metadata }: Test): string[] {
  const tags = [...metadata].flatMap(([key, entry]) =>
    entry.items.flatMap(({ text }) => (text ? [/^tags?$/.test(key) ? text : `${key}: ${text}`] : [])),
  );
  return tags.filter(({ length }) => length <= LONGEST_TAG);
}

function isBound(column: string): boolean {
  return (fieldNamed(column) ?? "input") !== "input" || isRagasName(columnKey(column));
}

/** A variable keeps its name as a column, unless that name means something to us, or another has it. */
export function columnNamer(): (variable: string) => string {
  const columns = new Map<string, string>();
  const taken = new Set(["input", "chat_messages"]);
  return (variable) => {
    let column = columns.get(variable);
    if (column) return column;
    column = variable.replace(/[^\p{L}\p{N}_]/gu, "_").slice(0, 100) || "_";
    while (taken.has(columnKey(column)) || isBound(column) || /^request_\d+$/.test(column)) column = `var_${column}`;
    columns.set(variable, column);
    taken.add(columnKey(column));
    return column;
  };
}
