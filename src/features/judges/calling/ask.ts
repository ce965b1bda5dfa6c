import type { LanguageModelV4CallOptions, LanguageModelV4GenerateResult } from "@ai-sdk/provider";
import type { TokenUsage } from "../../../core/contracts/answer.ts";
import type { JudgeFault, JudgeQuestion, JudgeReply, JudgeSettings } from "../../../core/contracts/judge.ts";
import { outputCapOf } from "../providers/output-cap.ts";
import type { OptionalParameter } from "../providers/provider.ts";
import { exchange, failed } from "./call-provider.ts";
import { wasCut } from "./cut-prompt.ts";
import { refusedParameter } from "./provider-error.ts";
import { outlineOf } from "./schema-outline.ts";
import type { Session } from "./session.ts";

const SETTING_NAMES: Record<string, string> = {
  temperature: "temperature",
  reasoning: "reasoning_effort",
  maxOutputTokens: "max_output_tokens",
};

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
      noteWarnings(session, outcome.value);
      return replyOf(session, { ...question, system }, outcome.value);
    }
    const parameter = outcome.reply && refusedParameter(outcome.reply, sent);
    if (!parameter) return outcome.fault;
    sent.delete(parameter);
    dropped.push(parameter);
  }
}

function parametersFor({ settings, provider, refused }: Session, question: JudgeQuestion): Set<OptionalParameter> {
  const isStructured = settings.structured_output && question.schema !== undefined;
  const wanted: [OptionalParameter, boolean][] = [
    ["structured_output", isStructured],
    // Hosted models need no bounds, and cache a schema as part of the prompt, so theirs stays the same for every case.
    [
      "schema_bounds",
      isStructured && settings.provider === "openai_compatible" && question.boundedSchema !== undefined,
    ],
    ["logprobs", question.logprobs === true && provider.logprobsOf !== undefined],
    ["temperature", settings.temperature !== undefined],
    ["reasoning_effort", settings.reasoning_effort !== undefined],
    ["token_cap_name", outputCapOf(settings) !== undefined],
  ];
  return new Set(wanted.filter(([name, isWanted]) => isWanted && !refused.has(name)).map(([name]) => name));
}

function systemPromptOf(
  { provider }: JudgeSettings,
  { system, schema, takesText }: JudgeQuestion,
  sent: Set<OptionalParameter>,
): string | undefined {
  if (!schema || takesText) return system;
  const told = (form: string): string =>
    [system, `Reply only with one JSON object${form}`].filter(Boolean).join("\n\n");
  if (!sent.has("structured_output")) return told(`. It must fit this JSON Schema:\n${JSON.stringify(schema)}`);
  // Open-model servers enforce a schema without showing it to the model, or ignore it without saying so.
  return provider === "openai_compatible" || provider === "workers_ai" ? told(`:\n${outlineOf(schema)}`) : system;
}

function callOptions(
  settings: JudgeSettings,
  { system, prompt, ...question }: JudgeQuestion,
  sent: Set<OptionalParameter>,
): LanguageModelV4CallOptions {
  const schema = sent.has("schema_bounds") ? question.boundedSchema : question.schema;
  const user = { role: "user" as const, content: [{ type: "text" as const, text: prompt }] };
  return {
    prompt: system ? [{ role: "system", content: system }, user] : [user],
    responseFormat: sent.has("structured_output") ? { type: "json", name: "verdict", schema } : undefined,
    temperature: sent.has("temperature") ? settings.temperature : undefined,
    reasoning: sent.has("reasoning_effort") ? settings.reasoning_effort : undefined,
    maxOutputTokens: outputCapOf(settings),
  };
}

/** The libraries drop or change a setting that they know a model to refuse, and say so only here. */
function noteWarnings(session: Session, { warnings }: LanguageModelV4GenerateResult): void {
  for (const warning of warnings) {
    if (warning.type !== "unsupported" && warning.type !== "compatibility") continue;
    const setting = SETTING_NAMES[warning.feature];
    if (setting)
      session.warnings.add(`${setting} is not sent as you set it${warning.details ? `: ${warning.details}` : "."}`);
  }
}

function replyOf(
  session: Session,
  question: JudgeQuestion,
  result: LanguageModelV4GenerateResult,
): JudgeReply | JudgeFault {
  const { settings, provider, scrub } = session;
  const { system, prompt } = question;
  const usage = usageOf(result);
  if (wasCut(settings, { system, prompt, token_usage: usage })) {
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
