import type { JudgeEmbedding, JudgeFault } from "../../../core/contracts/judge.ts";
import { exchange, failed } from "./call-provider.ts";
import { wereTextsCut } from "./cut-prompt.ts";
import type { Session } from "./session.ts";

export async function embed(
  session: Session,
  texts: string[],
  signal?: AbortSignal,
): Promise<JudgeEmbedding | JudgeFault> {
  const model = session.settings.embedding_model;
  if (!model) return failed("judge_no_embedding_model", "The judge has no embedding model. Set its embedding_model.");
  const outcome = await exchange(session, signal, (connection) =>
    session.provider.embeddingModel(connection, model).doEmbed({ values: texts }),
  );
  if (outcome.kind === "faulted") return outcome.fault;

  const { embeddings: vectors, usage } = outcome.value;
  const dimensions = vectors[0]?.length;
  if (!dimensions || vectors.length !== texts.length || vectors.some((vector) => vector.length !== dimensions)) {
    const message = `The judge was sent ${texts.length} texts and did not return as many vectors of one length.`;
    return failed("judge_bad_response", message, true);
  }
  if (usage && wereTextsCut(session.settings, texts, usage.tokens)) {
    const message = `The server read only ${usage.tokens} tokens of longer texts. Choose an embedding_model with a larger context.`;
    return failed("judge_context_exceeded", message);
  }
  const token_usage = usage ? { input_tokens: usage.tokens, output_tokens: 0, total_tokens: usage.tokens } : null;
  const call = {
    prompt: session.scrub(JSON.stringify(texts)),
    reply: `${vectors.length} vectors of ${dimensions} dimensions`,
    model,
    token_usage,
    cost_usd: session.costOf([model], token_usage),
    cached: false,
  };
  return { kind: "embedded", vectors, call };
}
