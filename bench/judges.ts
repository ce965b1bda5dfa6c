// How a real model does as the judge: judges.ts [faithfulness|pairwise|metrics] --base-url URL --model NAME. See docs/metrics.md.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureEveryMetric } from "./judges/every-metric.ts";
import { measureFaithfulness } from "./judges/faithfulness.ts";
import { measurePairwise } from "./judges/pairwise.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "base-url": { type: "string" },
    model: { type: "string" },
    "max-output-tokens": { type: "string", default: "2048" },
    half: { type: "string", default: "report" },
    cases: { type: "string", default: "Infinity" },
    python: { type: "string" },
    results: { type: "string" },
  },
});
const [part = "faithfulness", ...types] = positionals;
const { "base-url": baseUrl, model, half } = values;
if (!baseUrl || !model) throw new Error("Give --base-url and --model. A key goes in JUDGE_API_KEY.");
if (half !== "tune" && half !== "report") throw new Error("--half is tune or report.");

const judge = {
  baseUrl,
  model,
  apiKey: process.env.JUDGE_API_KEY,
  maxOutputTokens: Number(values["max-output-tokens"]),
};
const folder = values.results ?? mkdtempSync(join(tmpdir(), "plumbline-judges-"));

const PARTS: Record<string, () => Promise<void>> = {
  faithfulness: () => measureFaithfulness(judge, { half, count: Number(values.cases), python: values.python, folder }),
  pairwise: () => measurePairwise(judge, Number(values.cases), folder),
  metrics: () => measureEveryMetric(judge, types, folder),
};
const measure = PARTS[part];
if (!measure) throw new Error(`Name one of these: ${Object.keys(PARTS).join(", ")}.`);
await measure();
console.log(`\nEvery reply is in ${folder}.`);
