import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Behaviour, startEndpoint, type Traffic } from "./endpoint.ts";
import { type Effort, measureScript } from "./process.ts";

export interface Job extends Behaviour {
  cases: number;
  concurrency?: number;
  /** One more for Plumbline, as a suite file has it. */
  evaluator?: object;
}

export type Measured = Effort & Traffic & { storeBytes: number; latencies: number[] };

/** Evaluates `cases.csv` of a fresh folder against an address, with one `contains` check. */
export type Tool = (folder: string, url: string, job: Job & { concurrency: number }) => Promise<Effort>;

/** Both tools send it, so that Plumbline has a secret to scrub from every answer. */
const AUTHORIZATION = "Bearer a-key-that-opens-nothing";

export const plumbline: Tool = (folder, url, { concurrency, stream, evaluator }) => {
  const headers = [{ name: "Authorization", value: AUTHORIZATION, secret: true }];
  const response = stream
    ? { format: "sse", actual_output: "content" }
    : { actual_output: "answer", token_usage: "usage" };
  const suite = {
    name: "bench",
    connector: { url, headers, response },
    dataset: { file: "cases.csv" },
    evaluators: [{ id: "has_42", type: "contains", config: { values: ["42"] } }, ...(evaluator ? [evaluator] : [])],
    concurrency,
  };
  writeFileSync(join(folder, "suite.json"), JSON.stringify(suite));
  return measureScript([resolve("bin/plumbline.js"), "run", "suite.json", "--output", "report.json"], folder);
};

/** promptfoo leaves the reading of a stream to its user. */
const JOIN_STREAM = `(json, text) => text.split("\\n").filter((line) => line.startsWith("data: {"))
  .map((line) => JSON.parse(line.slice(6)).choices[0].delta.content).join("")`;

/** `script` is the installed package's command. */
export function promptfoo(script: string): Tool {
  return (folder, url, { concurrency, stream }) => {
    const headers = { "Content-Type": "application/json", Authorization: AUTHORIZATION };
    const config = {
      url,
      method: "POST",
      headers,
      body: { input: "{{prompt}}" },
      transformResponse: stream ? JOIN_STREAM : "json.answer",
    };
    const suite = {
      prompts: ["{{input}}"],
      providers: [{ id: "http", config }],
      defaultTest: { assert: [{ type: "contains", value: "42" }] },
      tests: "file://cases.csv",
    };
    writeFileSync(join(folder, "promptfooconfig.json"), JSON.stringify(suite));
    const flags = [
      "--no-cache",
      "--no-table",
      "--no-progress-bar",
      "-j",
      String(concurrency),
      "--output",
      "report.json",
    ];
    const env = { PROMPTFOO_CONFIG_DIR: folder, PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1" };
    return measureScript([script, "eval", "-c", "promptfooconfig.json", ...flags], folder, env);
  };
}

export async function measure(tool: Tool, job: Job): Promise<Measured> {
  const { cases, concurrency = 50 } = job;
  const folder = mkdtempSync(join(tmpdir(), "plumbline-bench-"));
  const endpoint = await startEndpoint(job);
  try {
    const rows = Array.from({ length: cases }, (_, index) => `question ${index}`);
    writeFileSync(join(folder, "cases.csv"), `input\n${rows.join("\n")}\n`);
    const measured = { ...(await tool(folder, endpoint.url, { ...job, concurrency })), ...endpoint.traffic() };
    const answered = measured.calls - measured.refused;
    if (answered !== cases) throw new Error(`${cases} cases took ${answered} answers.`);
    if (measured.mostOpen > concurrency) throw new Error(`${measured.mostOpen} calls were open at once.`);
    return {
      ...measured,
      storeBytes: bytesIn(join(folder, ".plumbline")),
      latencies: tool === plumbline ? latenciesIn(folder) : [],
    };
  } finally {
    endpoint.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

function bytesIn(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

function latenciesIn(folder: string): number[] {
  const { results }: { results: { latency_ms: number }[] } = JSON.parse(
    readFileSync(join(folder, "report.json"), "utf8"),
  );
  return results.map((result) => result.latency_ms);
}
