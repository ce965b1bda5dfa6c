import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { measureCommand, measureScript } from "../speed/process.ts";
import { ragCases, SCORES } from "./cases.ts";
import { type JudgeTraffic, startJudge } from "./judge.ts";

const PEERS = { deepeval: "4.3.1", ragas: "0.4.3" };
const FOLDER = join(tmpdir(), `plumbline-bench-deepeval-${PEERS.deepeval}-ragas-${PEERS.ragas}`);
const CONCURRENCY = 50;
const JUDGE_MS = 300;
const MODEL = "a-model";

/** Scores `cases.json` of a fresh folder, and gives each case's values in the order of `SCORES`. */
type Tool = (folder: string, judge: string) => Promise<{ seconds: number; values: number[][] }>;
type Measured = JudgeTraffic & { seconds: number };

/** Returns the Python that has them. */
export function installRagPeers(): string {
  const python = join(FOLDER, "bin/python");
  if (existsSync(join(FOLDER, "bin/ragas"))) return python;
  console.error(`Installing DeepEval and Ragas in ${FOLDER}.`);
  execFileSync("python3", ["-m", "venv", FOLDER]);
  // Ragas imports from langchain-community, and sets no bound on its version.
  const packages = [...Object.entries(PEERS).map((peer) => peer.join("==")), "langchain-community==0.4.1"];
  execFileSync(python, ["-m", "pip", "install", "--quiet", ...packages], { stdio: ["ignore", 2, 2] });
  return python;
}

const reportIn = (folder: string): string => readFileSync(join(folder, "report.json"), "utf8");

const plumbline: Tool = async (folder, base_url) => {
  const types = ["faithfulness", "contextual_recall", "contextual_precision"];
  const suite = {
    name: "bench",
    dataset: { file: "cases.json" },
    evaluators: types.map((type) => ({ id: type, type, threshold: 0.5 })),
    judge: {
      provider: "openai_compatible",
      base_url,
      model: MODEL,
      api_key: "a-key-that-opens-nothing",
      concurrency: CONCURRENCY,
    },
  };
  writeFileSync(join(folder, "suite.json"), JSON.stringify(suite));
  const { seconds } = await measureScript(
    [resolve("bin/plumbline.js"), "run", "suite.json", "--output", "report.json"],
    folder,
  );
  const { results }: { results: { scores: Record<string, { value: number }> }[] } = JSON.parse(reportIn(folder));
  return { seconds, values: results.map(({ scores }) => types.map((type) => scores[type]?.value ?? Number.NaN)) };
};

function peer(python: string, name: keyof typeof PEERS): Tool {
  return async (folder, judge) => {
    const settings = {
      HOME: folder,
      DEEPEVAL_TELEMETRY_OPT_OUT: "1",
      DEEPEVAL_DISABLE_TIMEOUTS: "1",
      RAGAS_DO_NOT_TRACK: "true",
    };
    const args = [join(import.meta.dirname, "peer.py"), name, judge, MODEL, String(CONCURRENCY)];
    const { seconds } = await measureCommand(python, args, folder, settings);
    return { seconds, values: JSON.parse(reportIn(folder)) };
  };
}

async function measure(tool: Tool, cases: number): Promise<Measured> {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-bench-"));
  writeFileSync(join(folder, "cases.json"), JSON.stringify(ragCases(cases)));
  const judge = await startJudge(JUDGE_MS);
  const [outcome] = await Promise.allSettled([tool(folder, judge.url)]);
  const traffic = judge.close();
  rmSync(folder, { recursive: true, force: true });
  if (outcome.status === "rejected") throw outcome.reason;
  const { seconds, values } = outcome.value;
  const isRight = (scores: number[]): boolean =>
    Object.values(SCORES).every((wanted, index) => Math.abs(wanted - (scores[index] ?? Number.NaN)) < 1e-6);
  const right = values.filter(isRight).length;
  if (right !== cases) throw new Error(`${right} of ${cases} cases got the right scores. The first got ${values[0]}.`);
  if (traffic.mostOpen > CONCURRENCY) throw new Error(`${traffic.mostOpen} calls were open at once.`);
  return { seconds, ...traffic };
}

/** `python` has the peers, and without it Plumbline is measured alone. */
export async function measureRag(cases: number, python: string | null): Promise<void> {
  const peers = python ? { DeepEval: peer(python, "deepeval"), Ragas: peer(python, "ragas") } : {};
  const all: Measured[] = [];
  console.log(`\n| ${cases} RAG cases | Whole process | Judge calls a case | Tokens a case |\n|---|---|---|---|`);
  for (const [name, tool] of Object.entries({ Plumbline: plumbline, ...peers })) {
    // No tool should pay for a cold disk cache.
    await measure(tool, 1);
    const measured = await measure(tool, cases);
    all.push(measured);
    const { seconds, calls, tokens } = measured;
    console.log(`| ${name} | ${seconds.toFixed(2)} s | ${calls / cases} | ${Math.round(tokens / cases)} |`);
  }
  const [ours, ...theirs] = all;
  const [faster] = theirs.sort((a, b) => a.seconds - b.seconds);
  if (!ours || !faster) return;
  const [speed, tokens] = [faster.seconds / ours.seconds, ours.tokens / faster.tokens];
  console.log(
    `\n${speed.toFixed(2)}× as fast as the faster peer, against a target of 5×: ${speed >= 5 ? "met" : "missed"}.`,
  );
  console.log(`${tokens.toFixed(2)}× its tokens, against a target of 0.5×: ${tokens <= 0.5 ? "met" : "missed"}.`);
}
