import type { EvaluatorDefinition } from "../../contracts/evaluator.ts";
import type { Json, JsonObject } from "../../json.ts";
import { withoutPlaceholders } from "../../scoring/placeholders.ts";
import type { Assertion } from "../../scoring/promptfoo/assertion.ts";
import { assertionValue, isLocalType, localAssertion, placeholder, unknownType } from "./assertions.ts";
import { attempt, type Entry, type Notes, NotImported, noteOtherKeys } from "./entry.ts";
import { type ConfigFolder, itemsOf } from "./files.ts";
import { JUDGED_TYPES, judgedCheck, type UnnamedCheck } from "./judged-checks.ts";
import { mapTexts, render, type Scope } from "./template.ts";
import type { Test } from "./tests.ts";

interface Context {
  test: Test;
  scope: Scope;
  folder: ConfigFolder;
  notes: Notes;
}

/** What an assertion became. A set's members that need a judge are beside it, since only the others can be weighed. */
interface Imported {
  name: string;
  local?: Assertion;
  judged?: UnnamedCheck;
  /** It is what is left of a set that had judged members. */
  isPart?: boolean;
}

/** promptfoo passes a test that asserts nothing, once it is answered. */
const ANSWERED: Imported = { name: "answered", local: { type: "assert-set" } };
const LOCAL_KEYS = ["type", "value", "threshold", "weight", "metric", "normalizeUnicode", "assert", "transform"];
const CANNOT_PASS = "Its cases cannot pass until you replace or remove their not-imported check.";
const ASSERTS_NOTHING = "Some tests have no assert and no __expected cell, so any answer passes them, as in promptfoo.";
const JUDGED = "Assertions that need a model are scored by our own metrics and prompts, so a verdict may differ.";

/** Checks that all pass exactly when the test would. */
export async function checksOf(context: Context): Promise<EvaluatorDefinition[]> {
  const { test } = context;
  if (test.assertions.length === 0) {
    context.notes({ place: test.entry.origin.path, message: ASSERTS_NOTHING });
    return named([ANSWERED]);
  }
  const threshold = test.setting("threshold");
  const members = await importAll(test.assertions, context);
  if (threshold.isSet) return named(asSet("weighted-score", members, threshold, context.notes));
  return named(members.length > 0 ? members : [ANSWERED]);
}

export function blockedChecks(obstacle: NotImported, notes: Notes): EvaluatorDefinition[] {
  return named([notImported(obstacle, notes)]);
}

function notImported(obstacle: NotImported, notes: Notes, written?: Json): Imported {
  notes({ place: obstacle.place, message: `${obstacle.message} ${CANNOT_PASS}` });
  return { name: "not-imported", local: placeholder(obstacle, written) };
}

async function importAll(entries: Entry[], context: Context): Promise<Imported[]> {
  const all: Imported[] = [];
  for (const entry of entries) {
    const imported = await attempt(() => importOne(entry, context));
    if (!(imported instanceof NotImported)) all.push(...imported);
    else if (entry.at("weight").value !== 0 || entry.at("assert").isSet)
      all.push(notImported(imported, context.notes, entry.value));
    else context.notes({ place: imported.place, message: `${imported.message} Its weight is 0, so it is left out.` });
  }
  return all;
}

async function importOne(entry: Entry, context: Context): Promise<Imported[]> {
  const { test, scope, folder, notes } = context;
  const written = entry.at("type").text ?? "";
  const type = written.replace(/^not-/, "");
  const name = render(entry.at("metric").text ?? "", scope, entry) || written;
  const weight = entry.at("weight").number;
  if (weight !== undefined && weight < 0) throw entry.at("weight").obstacle("This is below 0.");
  if (written === "assert-set" || isLocalType(type)) noteOtherKeys(entry, LOCAL_KEYS, notes);
  if (written === "assert-set") {
    const members = await importAll(await itemsOf(folder, entry.at("assert")), context);
    const set = asSet(name, members, entry.at("threshold"), notes);
    return set.map((each) => (each.local ? { ...each, local: { ...each.local, weight } } : each));
  }
  if (!isLocalType(type) && !JUDGED_TYPES.includes(type)) throw unknownType(entry, type);
  if (entry.at("transform").isSet)
    throw entry.at("transform").obstacle("This changes the answer with code, which is never run.");
  const value = await assertionValue(entry, scope, folder);
  if (isLocalType(type)) {
    if (type === "cost")
      notes({ place: "cost", message: "Costs come from the project's prices. Without one, this check errors." });
    return [{ name, local: { ...localAssertion(entry, type, value), weight } }];
  }
  if (entry.at("provider").isSet) notes(entry.at("provider").note("A suite has one judge, which grades this too."));
  const judged = judgedCheck(entry, type, value, {
    rubricPrompt: test.option("rubricPrompt"),
    context: scope.context as Json,
  });
  notes({ place: "judge", message: JUDGED });
  return [{ name, judged: weight === 0 ? { ...judged, threshold: 0, gate: false, negate: undefined } : judged }];
}

/** If each part reaches the threshold by itself, so does their weighted mean. */
function asSet(name: string, members: Imported[], thresholdEntry: Entry, notes: Notes): Imported[] {
  const threshold = thresholdEntry.number;
  if (threshold !== undefined && members.some(({ isPart }) => isPart)) {
    throw thresholdEntry.obstacle("A set that has judged assertions cannot be weighed against others.");
  }
  const assert = members.flatMap(({ local }) => local ?? []);
  const judged = members.flatMap(({ name, judged }) => {
    if (!judged) return [];
    if (threshold === undefined || judged.gate === false) return [{ name, judged }];
    notes(
      thresholdEntry.note("Judged assertions cannot be weighed, so each must reach this by itself, which is stricter."),
    );
    const own = judged.threshold ?? 0;
    const bound = judged.negate ? Math.min(own, 1 - threshold) : Math.max(own, threshold);
    return [{ name, judged: { ...judged, threshold: Math.min(Math.max(bound, 0), 1) } }];
  });
  const isAllJudged =
    assert.every(({ type, weight }) => weight === 0 && type !== "assert-set") &&
    judged.some((each) => each.judged.gate !== false);
  return isAllJudged
    ? judged
    : [{ name, local: { type: "assert-set", threshold, assert }, isPart: judged.length > 0 }, ...judged];
}

function named(imported: Imported[]): EvaluatorDefinition[] {
  const taken = new Set<string>();
  return imported.map((each) => {
    const base =
      each.name
        .replace(/[^\p{L}\p{M}\p{N}_. -]+/gu, "-")
        .replace(/^[^\p{L}\p{N}]+/u, "")
        .slice(0, 80)
        .trim() || "check";
    let id = base;
    for (let number = 2; taken.has(id); number += 1) id = `${base}-${number}`;
    taken.add(id);
    const check = JSON.parse(JSON.stringify({ id, ...(each.judged ?? localCheck(each.local as Assertion)) }));
    // Its templates are filled already, so any braces that are left are text.
    return mapTexts(check, (text) => withoutPlaceholders(text, check.type)) as EvaluatorDefinition;
  });
}

function localCheck({ weight, ...assertion }: Assertion): UnnamedCheck {
  const isOnlyMeasured = weight === 0 && assertion.type !== "assert-set";
  return {
    type: "promptfoo",
    config: assertion as unknown as JsonObject,
    ...(isOnlyMeasured && { threshold: 0, gate: false }),
  };
}
