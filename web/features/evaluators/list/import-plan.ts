import {
  type Evaluator,
  type EvaluatorDefinition,
  evaluatorDefinitionSchema,
} from "../../../../src/core/contracts/evaluator.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { canonicalJson } from "../../../../src/core/json.ts";
import { formatMegabytes, LIMITS } from "../../../../src/core/limits.ts";
import { definitionsIn } from "../../../../src/core/scoring/evaluator-file.ts";
import { checkDefinition } from "../../../../src/core/scoring/index.ts";
import { decodeUtf8 } from "../../../../src/core/text.ts";
import { validate } from "../../../../src/core/validation/validate.ts";

/** What importing would do with one definition, or why a definition or a whole file cannot be imported. */
export type ImportItem =
  | { outcome: "new" | "changed" | "same"; source: string; definition: EvaluatorDefinition; warnings: string[] }
  | { outcome: "refused"; source: string; problem: string };

type Saved = Pick<Evaluator, "id" | "definition">[];

export async function planImport(files: File[], saved: Saved): Promise<ImportItem[]> {
  const items = (await Promise.all(files.map((file) => planFile(file, saved)))).flat();
  const sources = new Map<string, string>();
  return items.map((item) => {
    if (item.outcome === "refused") return item;
    const { id } = item.definition;
    const earlier = sources.get(id);
    sources.set(id, earlier ?? item.source);
    return earlier ? refused(item.source, `The id "${id}" is also in ${earlier}. Give each its own.`) : item;
  });
}

async function planFile(file: File, saved: Saved): Promise<ImportItem[]> {
  try {
    const written = definitionsIn(parse(await readText(file)));
    if (written.length === 0) throw new Error("It holds no evaluators.");
    if (written.length > LIMITS.savedEvaluators) {
      throw new Error(`A project holds at most ${LIMITS.savedEvaluators} evaluators.`);
    }
    return written.map(({ item, place }) => planDefinition(item, `${file.name} ${place}`.trim(), saved));
  } catch (error) {
    return [refused(file.name, error)];
  }
}

async function readText(file: File): Promise<string> {
  if (file.size > LIMITS.requestBytes) {
    throw new Error(`It is over the limit of ${formatMegabytes(LIMITS.requestBytes)}.`);
  }
  return decodeUtf8(await file.arrayBuffer(), "It");
}

function parse(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = /escape/i.test(messageOf(error)) ? String.raw` Double each backslash: \\d for \d.` : "";
    throw new Error(`It is not valid JSON: ${messageOf(error)}.${hint}`);
  }
}

function planDefinition(written: unknown, source: string, saved: Saved): ImportItem {
  try {
    const definition = validate(evaluatorDefinitionSchema, written);
    const { warnings } = checkDefinition(definition);
    const existing = saved.find(({ id }) => id === definition.id)?.definition;
    const outcome = !existing ? "new" : canonicalJson(existing) === canonicalJson(definition) ? "same" : "changed";
    return { outcome, source, definition, warnings };
  } catch (error) {
    return refused(source, error);
  }
}

function refused(source: string, cause: unknown): ImportItem {
  return { outcome: "refused", source, problem: messageOf(cause) };
}
