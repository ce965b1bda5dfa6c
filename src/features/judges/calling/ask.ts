import type { LanguageModelV4CallOptions, LanguageModelV4GenerateResult } from "@ai-sdk/provider";
import type { TokenUsage } from "../../../core/contracts/answer.ts";
import type { JudgeFault, JudgeQuestion, JudgeReply, JudgeSettings } from "../../../core/contracts/judge.ts";
import type { OptionalParameter } from "../providers/provider.ts";
import { refusedParameter } from "./provider-error.ts";
import type { Session } from "./session.ts";
import { exchange, failed } from "./transport.ts";

/** Anthropic requires a cap, and its library's default is the model's whole capacity. */
const ANTHROPIC_OUTPUT_TOKENS = 16_000;

/** Asks once, and again without each parameter that the server refuses. */
export async function ask(
  session: Session,
  question: JudgeQuestion,
  signal?: AbortSignal,
): Promise<JudgeReply | JudgeFault> {
  const sent = parametersFor(session, question);
  const dropped: OptionalParameter[] = [];
  for (;;) {
    const system = systemPromptOf(session.settings, question, sent);
    const options = callOptions(session.settings, { ...question, system }, sent);
    const outcome = await exchange(session, signal, (connection) =>
      session.provider.chatModel(connection, sent).doGenerate(options),
    );
    if (outcome.kind === "done") {
      // Only success shows that those parameters were the trouble.
      for (const parameter of dropped) session.refused.add(parameter);
      return replyOf(session, { ...question, system }, outcome.value);
    }
    const parameter = outcome.reply && refusedParameter(outcome.reply, sent);
    if (!parameter) return outcome.fault;
    sent.delete(parameter);
    dropped.push(parameter);
  }
}

function parametersFor({ settings, provider, refused }: Session, question: JudgeQuestion): Set<OptionalParameter> {
  const wanted: [OptionalParameter, boolean][] = [
    ["structured_output", settings.structured_output && question.schema !== undefined],
    ["logprobs", question.logprobs === true && provider.logprobsOf !== undefined],
    ["temperature", settings.temperature !== undefined],
    ["reasoning_effort", settings.reasoning_effort !== undefined],
    ["token_cap_name", settings.max_output_tokens !== undefined],
  ];
  return new Set(wanted.filter(([name, isWanted]) => isWanted && !refused.has(name)).map(([name]) => name));
}

function systemPromptOf(
  { provider }: JudgeSettings,
  { system, schema }: JudgeQuestion,
  sent: Set<OptionalParameter>,
): string | undefined {
  // Open-model servers enforce a schema without showing it to the model, or ignore it without saying so.
  const modelSeesSchema =
    sent.has("structured_output") && provider !== "openai_compatible" && provider !== "workers_ai";
  if (!schema || modelSeesSchema) return system;
  const instruction = `Reply with one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  return system ? `${system}\n\n${instruction}` : instruction;
}

function callOptions(
  settings: JudgeSettings,
  { system, prompt, schema }: JudgeQuestion,
  sent: Set<OptionalParameter>,
): LanguageModelV4CallOptions {
  const user = { role: "user" as const, content: [{ type: "text" as const, text: prompt }] };
  return {
    prompt: system ? [{ role: "system", content: system }, user] : [user],
    responseFormat: sent.has("structured_output") ? { type: "json", name: "verdict", schema } : undefined,
    temperature: sent.has("temperature") ? settings.temperature : undefined,
    reasoning: sent.has("reasoning_effort") ? settings.reasoning_effort : undefined,
    maxOutputTokens:
      settings.max_output_tokens ?? (settings.provider === "anthropic" ? ANTHROPIC_OUTPUT_TOKENS : undefined),
  };
}

function replyOf(
  session: Session,
  question: JudgeQuestion,
  result: LanguageModelV4GenerateResult,
): JudgeReply | JudgeFault {
  const { settings, provider, scrub } = session;
  const { system, prompt } = question;
  const usage = usageOf(result);
  if (settings.provider === "openai_compatible" && wasCut((system ?? "").length + prompt.length, usage)) {
    const message = `The server read only ${usage?.input_tokens} tokens of a longer prompt. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH).`;
    return failed("judge_context_exceeded", message);
  }
  const written = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  const text = scrub(written);
  const model = scrub(result.response?.modelId || settings.model);
  return {
    kind: "replied",
    text,
    finish: provider.finishOf(result),
    // Token by token, they would spell out whatever was scrubbed.
    logprobs: question.logprobs && text === written ? provider.logprobsOf?.(result) : undefined,
    call: {
      system: system && scrub(system),
      prompt: scrub(prompt),
      reply: text,
      model,
      token_usage: usage,
      cost_usd: session.costOf([model, settings.model], usage),
      cached: false,
    },
  };
}

function usageOf({ usage }: LanguageModelV4GenerateResult): TokenUsage | null {
  const [input, output] = [usage.inputTokens.total ?? null, usage.outputTokens.total ?? null];
  if (input === null && output === null) return null;
  return { input_tokens: input, output_tokens: output, total_tokens: (input ?? 0) + (output ?? 0) };
}

const USUAL_CONTEXT_SIZES = [2048, 4096, 8192, 16_384, 32_768];
/** Prose has about four characters a token, and other text fewer. */
const IMPLAUSIBLE_CHARACTERS_PER_TOKEN = 5;

/** Ollama drops what does not fit and says nothing. The sign is a prompt that fills its context to the token. */
function wasCut(characters: number, usage: TokenUsage | null): boolean {
  const tokens = usage?.input_tokens ?? 0;
  const fillsContext = USUAL_CONTEXT_SIZES.some((size) => tokens === size || tokens === size - 1);
  return fillsContext && characters > tokens * IMPLAUSIBLE_CHARACTERS_PER_TOKEN;
}
