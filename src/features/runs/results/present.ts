import type { Exchange, Message } from "../../../core/contracts/answer.ts";
import type { Case } from "../../../core/contracts/case.ts";
import type { Result, ResultDetail } from "../../../core/contracts/result.ts";
import type { ResultStatus, Score } from "../../../core/contracts/score.ts";
import type { Env } from "../../../platform/env.ts";
import type { Packed } from "../model/records.ts";
import {
  type AnswerRecord,
  ATTACHMENT,
  type Extraction,
  type KeptScores,
  parseOptional,
  type StoredResult,
} from "../model/records.ts";
import { unpack } from "../storage/packed.ts";
import { type StoredExchange, withHistory } from "../storage/quoted-history.ts";

/** Where a run keeps its large bodies. */
export interface RunFiles {
  env: Env;
  prefix: string;
}

export async function presentResult(files: RunFiles, stored: StoredResult): Promise<Result> {
  return resultOf(files, stored, JSON.parse(stored.case), await read(files, stored.reply));
}

export async function presentDetail(
  files: RunFiles,
  stored: StoredResult,
): Promise<Omit<ResultDetail, "attempts" | "trace_ids">> {
  const item: Case = JSON.parse(stored.case);
  const reply = await read(files, stored.reply);
  return {
    ...(await resultOf(files, stored, item, reply)),
    extra: stored.extra === 1,
    case: item,
    answer: stored.output === null || !reply ? null : { ...reply.answer, latency_ms: reply.answer.latency_ms ?? 0 },
    exchanges: await exchangesOf(files, stored),
  };
}

export async function exchangesOf(files: RunFiles, { attachments, reply }: StoredResult): Promise<Exchange[]> {
  let transcript: Message[] | undefined;
  const exchanges: Exchange[] = [];
  for (const { name, body } of attachments) {
    if (!name.startsWith(ATTACHMENT.exchange)) continue;
    const stored = await unpack(files.env, files.prefix, body as Packed<StoredExchange>);
    if (stored.quotes) transcript ??= (await read(files, reply))?.transcript ?? [];
    exchanges.push(withHistory(stored, transcript ?? []));
  }
  return exchanges.sort((first, second) => first.started_at.localeCompare(second.started_at));
}

async function resultOf(
  files: RunFiles,
  stored: StoredResult,
  item: Case,
  reply: AnswerRecord | null,
): Promise<Result> {
  // A conversation that broke off has turns, but no answer.
  const answer = stored.output === null ? undefined : reply?.answer;
  const fromDataset = item.retrieval_context?.length ? "dataset" : null;
  return {
    id: stored.id,
    case_id: item.id,
    repeat: stored.repeat,
    input: item.input,
    expected_output: item.expected_output ?? null,
    tags: item.tags ?? [],
    status: stored.status as ResultStatus,
    actual_output: answer?.actual_output ?? null,
    reasoning: answer?.reasoning ?? null,
    refusal: answer?.refusal ?? false,
    cut_off: answer?.cut_off ?? false,
    retrieval_context: answer?.retrieval_context ?? item.retrieval_context ?? [],
    retrieval_context_source: answer?.retrieval_context ? "response" : fromDataset,
    source_ids: answer?.source_ids ?? null,
    tools_called: answer?.tool_calls?.map(({ name }) => name) ?? [],
    tool_calls: answer?.tool_calls ?? null,
    token_usage: answer?.token_usage ?? null,
    system_prompt: answer?.system_prompt ?? null,
    model: answer?.model ?? null,
    trace: answer?.trace ?? null,
    custom: answer?.custom ?? {},
    latency_ms: answer?.latency_ms ?? null,
    first_text_ms: answer?.first_text_ms ?? null,
    cost_usd: answer?.cost_usd ?? null,
    transcript: reply?.transcript ?? null,
    simulation: reply?.simulation,
    extracted: await attachmentNamed<Extraction>(files, stored, ATTACHMENT.extraction),
    error: parseOptional(stored.error),
    scores: await scoresOf(files, stored),
  };
}

async function scoresOf(files: RunFiles, stored: StoredResult): Promise<Record<string, Score>> {
  const scores: KeptScores = JSON.parse(stored.scores);
  for (const [id, { abridged, reason: _reason, details: _details, ...mark }] of Object.entries(scores)) {
    // A review changes only the mark in the row.
    if (abridged)
      scores[id] = { ...((await attachmentNamed<Score>(files, stored, ATTACHMENT.score + id)) as Score), ...mark };
  }
  return scores;
}

function attachmentNamed<Value>(files: RunFiles, { attachments }: StoredResult, name: string): Promise<Value | null> {
  return read(files, (attachments.find((item) => item.name === name)?.body ?? null) as Packed<Value> | null);
}

async function read<Value>({ env, prefix }: RunFiles, packed: Packed<Value> | null): Promise<Value | null> {
  return packed === null ? null : unpack(env, prefix, packed);
}
