import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Behaviour, startEndpoint, type Traffic } from "./endpoint.ts";
import { type Effort, measureScript } from "./process.ts";

export interface Job extends Behaviour {
  cases: number;
  concurrency?: number;
}

export type Measured = Effort & Traffic;

/** Evaluates `cases.csv` of a fresh folder against an address, with one `contains` check. */
export type Tool = (folder: string, url: string, concurrency: number) => Promise<Effort>;

/** Both tools send it, so that Plumbline has a secret to scrub from every answer. */
const AUTHORIZATION = "Bearer a-key-that-opens-nothing";

export const plumbline: Tool = (folder, url, concurrency) => {
  const headers = [{ name: "Authorization", value: AUTHORIZATION, secret: true }];
  const suite = {
    name: "bench",
    connector: { url, headers, response: { actual_output: "answer", token_usage: "usage" } },
    dataset: { file: "cases.csv" },
    evaluators: [{ id: "has_42", type: "contains", config: { values: ["42"] } }],
    concurrency,
  };
  writeFileSync(join(folder, "suite.json"), JSON.stringify(suite));
  return measureScript([resolve("bin/plumbline.js"), "run", "suite.json", "--output", "report.json"], folder);
};

/** `script` is the installed package's command. */
export function promptfoo(script: string): Tool {
  return (folder, url, concurrency) => {
    const headers = { "Content-Type": "application/json", Authorization: AUTHORIZATION };
    const config = { url, method: "POST", headers, body: { input: "{{prompt}}" }, transformResponse: "json.answer" };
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

export async function measure(tool: Tool, { cases, concurrency = 50, ...behaviour }: Job): Promise<Measured> {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-bench-"));
  const endpoint = await startEndpoint(behaviour);
  try {
    const rows = Array.from({ length: cases }, (_, index) => `question ${index}`);
    writeFileSync(join(folder, "cases.csv"), `input\n${rows.join("\n")}\n`);
    const measured = { ...(await tool(folder, endpoint.url, concurrency)), ...endpoint.traffic() };
    const answered = measured.calls - measured.refused;
    if (answered !== cases) throw new Error(`${cases} cases took ${answered} answers.`);
    if (measured.mostOpen > concurrency) throw new Error(`${measured.mostOpen} calls were open at once.`);
    return measured;
  } finally {
    endpoint.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
