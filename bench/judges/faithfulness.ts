import { mcnemar } from "../../src/core/statistics/paired-tests.ts";
import { casesOf, type Half, type QagsCase } from "./cases.ts";
import type { JudgeAddress } from "./proxy.ts";
import { type CaseResult, describeShare, savedResults, saveResult, tokensOf } from "./results.ts";
import { startPeer, startPlumbline, type Tool } from "./tools.ts";

interface Options {
  half: Half;
  count: number;
  /** With DeepEval and Ragas installed. Without it, Plumbline is measured alone. */
  python: string | undefined;
  /** Cases that it already holds are not asked again. */
  folder: string;
}

export async function measureFaithfulness(judge: JudgeAddress, options: Options): Promise<void> {
  const { half, count, python, folder } = options;
  const cases = casesOf(half).slice(0, count);
  const starts: [string, () => Promise<Tool>][] = [["plumbline", () => startPlumbline(judge)]];
  if (python) for (const name of ["deepeval", "ragas"]) starts.push([name, () => startPeer(name, judge, python)]);

  const rows: string[] = [];
  let ours: boolean[] | undefined;
  for (const [name, start] of starts) {
    const results = await resultsOf(name, start, cases, folder);
    // People passed a summary if every sentence was supported, so that is each tool's pass too. No score agrees with nobody.
    const agrees = results.map(({ value }, at) => value !== null && (value === 1) === (cases[at]?.label === "pass"));
    rows.push(rowOf(name, results, agrees, ours));
    ours ??= agrees;
  }
  const passes = cases.filter(({ label }) => label === "pass").length;
  console.log(`\n${judge.model}, ${cases.length} cases of the ${half} half, of which people passed ${passes}.\n`);
  console.log(
    "| Tool | Agrees with people | Passed | Left unscored | Calls a case | Tokens a case | p against Plumbline |",
  );
  console.log("|---|---|---|---|---|---|---|");
  for (const row of rows) console.log(row);
}

async function resultsOf(
  name: string,
  start: () => Promise<Tool>,
  cases: QagsCase[],
  folder: string,
): Promise<CaseResult[]> {
  const saved = savedResults(folder, name);
  let tool: Tool | undefined;
  try {
    for (const each of cases.filter(({ id }) => !saved.has(id))) {
      tool ??= await start();
      const result = { id: each.id, ...(await tool.score(each)), calls: tool.proxy.takeCalls() };
      saveResult(folder, name, result);
      saved.set(each.id, result);
      console.error(`${name} ${each.id} (${each.label}): ${result.value ?? result.error}`);
    }
  } finally {
    await tool?.stop();
  }
  return cases.flatMap(({ id }) => saved.get(id) ?? []);
}

function rowOf(name: string, results: CaseResult[], agrees: boolean[], ours: boolean[] | undefined): string {
  const calls = results.flatMap((result) => result.calls);
  const shareOf = (count: number): string => describeShare(count, results.length);
  const onlyIn = (first: boolean[], second: boolean[]): number => first.filter((is, at) => is && !second[at]).length;
  const cells = [
    [name, results[0]?.version].join(" ").trim(),
    shareOf(agrees.filter(Boolean).length),
    results.filter(({ value }) => value === 1).length,
    shareOf(results.filter(({ value }) => value === null).length),
    (calls.length / results.length).toFixed(1),
    Math.round(tokensOf(calls) / results.length),
    ours ? mcnemar(onlyIn(ours, agrees), onlyIn(agrees, ours)).toFixed(2) : "",
  ];
  return `| ${cells.join(" | ")} |`;
}
