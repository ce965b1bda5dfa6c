import { distance } from "fastest-levenshtein";
import type { FrozenEvaluator } from "../contracts/evaluator.ts";
import { fieldNamed, findColumn } from "../datasets/columns/columns.ts";
import { columnsOf, escapingNames } from "./placeholders.ts";
import { needsJudge } from "./score.ts";

const TYPO_DISTANCE = 2;

/**
 * What a judge is told may show a template or a reply's form, as in `Score: {{number}}`. Such a name stays text, unless
 * it looks like a misspelt column or stands where `{response}` should. A check without a judge gets no such leniency: it
 * would look for the braces themselves, and could pass every answer.
 */
export function withPlainBraces(
  evaluator: FrozenEvaluator,
  columns: string[],
): { evaluator: FrozenEvaluator; warnings: string[] } {
  const seesAnswer = evaluator.eval_prompt?.includes("{response}") ?? true;
  const plain =
    needsJudge(evaluator) && seesAnswer ? columnsOf(evaluator).filter((name) => isUnlike(name, columns)) : [];
  if (plain.length === 0) return { evaluator, warnings: [] };
  const warning = (name: string): string =>
    `${evaluator.id}: No column is named ${name}, so the judge reads {{${name}}} as it stands. If you mean that, write \\{{${name}}}.`;
  return { evaluator: escapingNames(evaluator, plain), warnings: plain.map(warning) };
}

function isUnlike(name: string, columns: string[]): boolean {
  const isNear = (column: string): boolean =>
    distance(column.toLowerCase(), name.toLowerCase()) <= Math.min(TYPO_DISTANCE, column.length / 3);
  return fieldNamed(name) === undefined && findColumn(columns, name) < 0 && !columns.some(isNear);
}
