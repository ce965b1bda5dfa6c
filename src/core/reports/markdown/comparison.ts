import type { ComparedAnswer, ComparedCase, Comparison } from "../../contracts/comparison.ts";
import { CASE_GROUPS } from "../../contracts/verdict.ts";
import { formatCount } from "../../text.ts";
import { decimal, percent, pointsChange, valueChange } from "../../verdict/wording.ts";
import type { ComparisonSource } from "../source.ts";
import {
  changeWords,
  comparisonHeadline,
  comparisonLine,
  differenceLine,
  GROUP_WORDS,
  moveWords,
  sideName,
} from "../summary.ts";
import { bullets, fieldBlock, fitted, folded, plain, table } from "./syntax.ts";

const CASES_SHOWN = { broke: 10, fixed: 5 } as const;
const LINES_SHOWN = 20;

export function comparisonMarkdown(source: ComparisonSource): AsyncGenerator<string> {
  return fitted(blocks(source));
}

async function* blocks({ comparison, cases }: ComparisonSource): AsyncGenerator<string> {
  const { base, candidate, groups, differences, warnings } = comparison;
  yield `## ${comparisonHeadline(comparison).words}: ${plain(`${sideName(base)} → ${sideName(candidate)}`)}`;
  yield comparisonLine(comparison);
  yield CASE_GROUPS.map((group) => `${GROUP_WORDS[group]} **${formatCount(groups[group])}**`).join(" · ");
  const changed = differences.slice(0, LINES_SHOWN).map((difference) => `Changed ${differenceLine(difference)}`);
  yield bullets([...changed, ...warnings.map((warning) => `Note: ${warning}`)]);
  yield* tables(comparison);
  for (const group of ["broke", "fixed"] as const) {
    if (groups[group] === 0) continue;
    const limit = CASES_SHOWN[group];
    yield `### ${GROUP_WORDS[group]}${groups[group] > limit ? `: the first ${limit} of ${formatCount(groups[group])}` : ""}`;
    for await (const item of cases({ group, limit })) yield caseBlock(item);
  }
}

function* tables({ evaluators, tags }: Comparison): Generator<string> {
  const columns = ["Base", "Candidate", "Change [95% interval]"];
  const evaluatorRows = evaluators.map(({ name, change }) => {
    const means = change ? [decimal(change.base), decimal(change.candidate)] : ["", ""];
    return [plain(name), ...means, changeWords(change, valueChange)];
  });
  if (evaluatorRows.length > 0) yield table(["Evaluator", ...columns], evaluatorRows);
  const tagRows = tags.slice(0, LINES_SHOWN).map(({ tag, pass_rate: change }) => {
    return [plain(tag), percent(change.base), percent(change.candidate), changeWords(change, pointsChange)];
  });
  if (tagRows.length > 0) yield folded("Pass rate by tag", table(["Tag", ...columns], tagRows));
}

function caseBlock(item: ComparedCase): string {
  const said = (answer: ComparedAnswer | null): string | null => answer?.actual_output ?? null;
  const block = fieldBlock([
    ["Input", item.input],
    ["Before", said(item.base)],
    ["After", said(item.candidate)],
  ]);
  return `Case **${plain(item.case_id)}**: ${moveWords(item)}\n\n${block}`;
}
