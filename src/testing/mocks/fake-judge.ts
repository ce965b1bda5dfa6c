import type { JudgeProvider } from "../../core/contracts/judge.ts";
import { DIALECTS, type FakeReply, type JudgeRequest, type WireReply } from "./judge-dialects.ts";
import type { MockRequest } from "./mock-server.ts";
import { startMock } from "./mock-server.ts";

/** Text is the model's whole reply. A promise that never settles is a judge that hangs. */
export type JudgeScript = (request: JudgeRequest) => ScriptedReply | Promise<ScriptedReply>;
type ScriptedReply = string | FakeReply | WireReply;

export const FAKE_JUDGE_KEY = "sk-fake-judge-0123456789";

export interface FakeDefinition {
  provider: JudgeProvider;
  model: string;
  base_url: string;
  api_key: string;
}

export interface FakeJudge {
  url: string;
  /** Every request for a verdict, refused ones included. */
  requests: JudgeRequest[];
  /** A definition for a suite, or with a name for a saved judge. */
  definition(provider?: JudgeProvider, model?: string): FakeDefinition;
  close(): Promise<void>;
}

const BASE_PATHS: Record<JudgeProvider, string> = {
  openai: "/v1",
  anthropic: "/v1",
  google: "/v1beta",
  azure: "",
  workers_ai: "/client/v4/accounts/0123abcd/ai/v1",
  openai_compatible: "/v1",
};

/**
 * Stands in for all six providers on loopback, and is as strict about requests as each of them. A model with
 * "reasoning" in its name refuses sampling parameters, and one with "plain" has no structured output.
 */
export async function startFakeJudge(script: JudgeScript): Promise<FakeJudge> {
  const requests: JudgeRequest[] = [];

  async function answer(incoming: MockRequest): Promise<WireReply> {
    const url = new URL(incoming.url, "http://127.0.0.1");
    const wire = { url, headers: incoming.headers, body: incoming.json() };
    const dialect = DIALECTS.find((candidate) => candidate.serves(url.pathname));
    if (!dialect) return { status: 404, body: { error: { message: `No route ${url.pathname}` } } };
    const unauthorized = dialect.authenticate(wire, FAKE_JUDGE_KEY);
    if (/(\/embeddings|embedContents?)$/i.test(url.pathname)) return unauthorized ?? dialect.embed(wire);

    const request = { ...dialect.read(wire), ...wire };
    requests.push(request);
    const reply = unauthorized ?? dialect.refuse(request) ?? (await script(request));
    if (typeof reply !== "string" && "status" in reply) return reply;
    return { status: 200, body: dialect.write(request, typeof reply === "string" ? { text: reply } : reply) };
  }

  const { url, close } = await startMock(async (incoming) => {
    const { status, headers, body } = await answer(incoming);
    const text = typeof body === "string" ? body : JSON.stringify(body);
    return new Response(text, { status, headers: { "content-type": "application/json", ...headers } });
  });
  const definition: FakeJudge["definition"] = (provider = "openai_compatible", model = "fake-model") => ({
    provider,
    model,
    base_url: url + BASE_PATHS[provider],
    api_key: FAKE_JUDGE_KEY,
  });
  return { url, requests, definition, close };
}
