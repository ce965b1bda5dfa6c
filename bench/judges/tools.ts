import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { EvaluatorTrialRequest } from "../../src/core/contracts/evaluator.ts";
import type { Score } from "../../src/core/contracts/score.ts";
import { startTestServer } from "../../src/testing/server/server.ts";
import type { QagsCase } from "./cases.ts";
import { type CountingProxy, type JudgeAddress, startProxy } from "./proxy.ts";

export interface Outcome {
  /** The share of the claims that are supported, or `null` if the tool gave no score. */
  value: number | null;
  error?: string;
  version?: string;
}

/** Takes one case at a time, so that the proxy's calls are that case's. */
export interface Tool {
  proxy: CountingProxy;
  score(each: QagsCase): Promise<Outcome>;
  stop(): Promise<void>;
}

export interface Plumbline extends Tool {
  evaluate(request: EvaluatorTrialRequest): Promise<Score>;
}

const REPLY_FAULTS = ["judge_reply_unreadable", "judge_reply_cut_off", "judge_refused"];

export async function startPlumbline(judge: JudgeAddress): Promise<Plumbline> {
  const proxy = await startProxy(judge, { host: "127.0.0.1", port: 0 });
  const server = await startTestServer();
  const { api, project } = await server.newProject();
  const definition = {
    provider: "openai_compatible",
    base_url: `http://127.0.0.1:${proxy.port}/v1`,
    model: judge.model,
    temperature: 0,
    max_output_tokens: judge.maxOutputTokens,
    timeout_seconds: 600,
    cache: false,
  } as const;
  async function evaluate(request: EvaluatorTrialRequest): Promise<Score> {
    const body = { ...request, judge: definition };
    return (await api.post("/projects/{project}/evaluators/try", { params: { project }, body })).score;
  }
  return {
    proxy,
    evaluate,
    async score({ input, actual_output, retrieval_context }) {
      const evaluator = { id: "faithfulness", type: "faithfulness" } as const;
      const score = await evaluate({ evaluator, case: { input }, answer: { actual_output, retrieval_context } });
      if (score.code && !REPLY_FAULTS.includes(score.code)) throw new Error(score.reason);
      return score.value === null ? { value: null, error: score.reason } : { value: score.value };
    },
    async stop() {
      proxy.close();
      await server.stop();
    },
  };
}

/** A peer runs with its telemetry off and no network but loopback. It reaches the proxy through a Unix socket. */
export async function startPeer(name: string, judge: JudgeAddress, python: string): Promise<Tool> {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-bench-judges-"));
  const socket = join(folder, "proxy.sock");
  const proxy = await startProxy(judge, { path: socket });
  const script = [join(import.meta.dirname, "peer.py"), name, socket, judge.model, String(judge.maxOutputTokens)];
  const settings = { DEEPEVAL_TELEMETRY_OPT_OUT: "1", DEEPEVAL_DISABLE_TIMEOUTS: "1", RAGAS_DO_NOT_TRACK: "true" };
  const child = spawn("unshare", ["--map-root-user", "--net", python, ...script], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ...settings },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    proxy,
    async score(each) {
      child.stdin.write(`${JSON.stringify(each)}\n`);
      const line = await lines.next();
      if (line.done) throw new Error(`${name} ended. Is it installed for ${python}?`);
      return JSON.parse(line.value);
    },
    async stop() {
      child.kill();
      proxy.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
