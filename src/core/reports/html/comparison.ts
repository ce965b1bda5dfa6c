import type { ComparedAnswer, ComparedCase, Comparison } from "../../contracts/comparison.ts";
import { CASE_GROUPS, type CaseGroup } from "../../contracts/verdict.ts";
import { formatCount } from "../../text.ts";
import { decimal, percent, pointsChange, valueChange } from "../../verdict/wording.ts";
import type { ComparisonSource } from "../source.ts";
import { comparisonHeadline, comparisonLine, GROUP_WORDS, moveWords, sideName } from "../summary.ts";
import {
  banner,
  changeCells,
  chip,
  fields,
  filters,
  type Html,
  heading,
  html,
  page,
  row,
  type Tone,
  tableSection,
} from "./parts.ts";

const DIRECTION_TONES: Record<Comparison["direction"], Tone> = {
  worse: "bad",
  better: "good",
  no_clear_change: "quiet",
};
const GROUP_TONES: Partial<Record<CaseGroup, Tone>> = { broke: "bad", fixed: "good", flaky: "warn" };

export function comparisonHtml(source: ComparisonSource): AsyncGenerator<string> {
  const title = `${sideName(source.comparison.base)} → ${sideName(source.comparison.candidate)}`;
  return page(title, body(title, source));
}

async function* body(title: string, { comparison, cases }: ComparisonSource): AsyncGenerator<Html> {
  const { direction, words } = comparisonHeadline(comparison);
  const { groups, differences, warnings } = comparison;
  yield heading("comparison", title, []);
  yield banner(DIRECTION_TONES[direction], words, [comparisonLine(comparison)], warnings);
  const changed = differences.map(({ kind, name, base, candidate }) => [
    `${kind} ${name}`,
    base ?? "(none)",
    candidate ?? "(none)",
  ]);
  yield tableSection("What changed", ["Setting", "Base", "Candidate"], changed);
  yield* changeTables(comparison);
  const choices = CASE_GROUPS.map((group): [string, string, number] => [group, GROUP_WORDS[group], groups[group]]);
  yield html`<h2>Cases</h2>${filters(choices, CASE_GROUPS.find((group) => groups[group] > 0) ?? "")}<div class="card rows">`;
  for await (const item of cases()) yield caseRow(item);
  yield html`</div>`;
}

function* changeTables({ evaluators, tags }: Comparison): Generator<Html> {
  const values = changeCells(
    evaluators.map(({ change }) => change),
    valueChange,
  );
  yield tableSection(
    "Evaluators",
    ["Evaluator", "Base", "Candidate", "Pairs", "Change [95% interval]"],
    evaluators.map(({ name, change }, index) => {
      return [
        name,
        change && decimal(change.base),
        change && decimal(change.candidate),
        formatCount(change?.pairs ?? 0),
        values[index],
      ];
    }),
  );
  const rates = changeCells(
    tags.map(({ pass_rate }) => pass_rate),
    pointsChange,
  );
  yield tableSection(
    "Pass rate by tag",
    ["Tag", "Base", "Candidate", "Pairs", "Change [95% interval]"],
    tags.map(({ tag, pass_rate: { base, candidate, pairs } }, index) => [
      tag,
      percent(base),
      percent(candidate),
      formatCount(pairs),
      rates[index],
    ]),
  );
}

function caseRow(item: ComparedCase): Html {
  const answers = fields([answerField("Base", item.base), answerField("Candidate", item.candidate)]);
  return row({
    kind: item.group,
    chip: chip(GROUP_TONES[item.group] ?? "quiet", item.not_comparable ?? GROUP_WORDS[item.group].toLowerCase()),
    name: item.case_id,
    previews: [item.input, moveWords(item)],
    detail: [fields([["Input", item.input]]), answers],
  });
}

function answerField(side: string, answer: ComparedAnswer | null): [string, string | null] {
  if (!answer) return [side, null];
  const { passes, failures, error, actual_output, truncated } = answer;
  const said = actual_output === null ? (error?.message ?? "(not stored)") : actual_output + (truncated ? "…" : "");
  return [`${side}: passed ${passes} of ${passes + failures}`, said];
}
