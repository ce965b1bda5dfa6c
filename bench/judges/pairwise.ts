import { readFileSync } from "node:fs";
import type { ScoreDetails } from "../../src/core/contracts/score-details.ts";
import { corpusPath } from "../../src/testing/samples/corpus.ts";
import type { JudgeAddress } from "./proxy.ts";
import { describeShare, saveResult, tokensOf } from "./results.ts";
import { startPlumbline } from "./tools.ts";

/** An instruction and two outputs, of which LLMBar's authors marked one as better. */
interface Pair {
  input: string;
  output_1: string;
  output_2: string;
  label: 1 | 2;
}

export async function measurePairwise(judge: JudgeAddress, count: number, folder: string): Promise<void> {
  const lines = readFileSync(corpusPath("llmbar", "natural.jsonl"), "utf8").trim().split("\n");
  const pairs = lines.slice(0, count).map((line): Pair => JSON.parse(line));
  const counts = { agrees: 0, disagrees: 0, tie: 0, byOrder: 0, unscored: 0, tokens: 0 };
  const plumbline = await startPlumbline(judge);
  try {
    for (const [index, { input, output_1, output_2, label }] of pairs.entries()) {
      const [better, worse] = label === 1 ? [output_1, output_2] : [output_2, output_1];
      const { value, details } = await plumbline.evaluate({
        evaluator: { id: "pairwise", type: "pairwise" },
        case: { input, variables: { rival_output: worse } },
        answer: { actual_output: better },
      });
      const calls = plumbline.proxy.takeCalls();
      saveResult(folder, "pairwise", { id: String(index + 1), value, calls });
      counts[value === null ? "unscored" : value === 1 ? "agrees" : value === 0 ? "disagrees" : "tie"] += 1;
      const scored = details as ScoreDetails | undefined;
      if (scored?.kind === "preference" && new Set(scored.orders).size > 1) counts.byOrder += 1;
      counts.tokens += tokensOf(calls);
    }
  } finally {
    await plumbline.stop();
  }
  const { agrees, disagrees, tie, byOrder, unscored, tokens } = counts;
  const shares = [agrees, disagrees, tie, byOrder, unscored].map((part) => describeShare(part, pairs.length));
  console.log(`${judge.model}, the first ${pairs.length} pairs.\n`);
  console.log("| Agrees with the label | Disagrees | Ties | Order decided | Left unscored | Tokens a pair |");
  console.log(`|---|---|---|---|---|---|\n| ${shares.join(" | ")} | ${Math.round(tokens / pairs.length)} |`);
}
