import type { PriceTable } from "../../../core/contracts/project.ts";
import { AppError } from "../../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../core/limits.ts";
import { costOf } from "../../../core/response/cost.ts";
import { formatCount } from "../../../core/text.ts";
import { readSpan } from "../../../core/traces/conventions/index.ts";
import { createMasker } from "../../../core/traces/mask.ts";
import { type RawSpan, Rejections } from "../../../core/traces/span.ts";
import { offerOf } from "../../../core/traces/summary.ts";
import type { Env } from "../../../platform/env.ts";
import type { Scope } from "../../../platform/scope.ts";
import { quotasOf } from "../../identity/index.ts";
import { loadPrices } from "../../projects/index.ts";
import type { IncomingSpan } from "../storage/append.ts";
import { catalogOf } from "../storage/catalog-object.ts";
import { lineOf } from "../storage/chunks.ts";
import { type Series, shardAt, slotOf } from "../storage/shards.ts";
import { exportReply, readExport } from "./otlp.ts";

/** Reading one trace unpacks the chunks that it is in, and a row holds 2 MB. */
const CHUNK_BYTES = 500_000;
const QUOTA_RETRY_SECONDS = 60;

const LARGE_SPAN = `A span is over the limit of ${formatMegabytes(LIMITS.spanBytes)}. Set OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT.`;
const LARGE_TRACE = `A trace holds at most ${formatCount(LIMITS.traceSpans)} spans and ${formatMegabytes(LIMITS.traceBytes)}.`;

/** Replies only once every span that it does not reject is stored. */
export async function ingestSpans(env: Env, scope: Scope, request: Request): Promise<Response> {
  const rejections = new Rejections();
  const spans = await readExport(request, rejections);
  if (spans.length === 0) return exportReply(request, rejections);
  const [{ settings, slots }, prices, overQuota] = await Promise.all([
    catalogOf(env, scope).open(scope),
    loadPrices(env, scope),
    quotasOf(env, scope).storageFailure(),
  ]);
  if (overQuota) {
    throw new AppError("rate_limited", overQuota.code, overQuota.message, { retryAfterSeconds: QUOTA_RETRY_SECONDS });
  }
  const mask = createMasker(settings);
  const bySlot = Map.groupBy(spans, ({ trace }) => slotOf(trace));
  await Promise.all(
    slots.map(async (series, slot) => {
      for (const chunk of chunksOf(bySlot.get(slot) ?? [], (span) => prepare(mask(span), prices), rejections)) {
        const overflow = await storeChunk(env, scope, slot, series, chunk);
        if (overflow > 0) rejections.add(LARGE_TRACE, overflow);
      }
    }),
  );
  return exportReply(request, rejections);
}

function prepare(span: RawSpan, prices: PriceTable): IncomingSpan {
  const reading = readSpan(span);
  const cost = reading.cost_usd === null ? costOf(prices, reading.model, reading.token_usage) : null;
  const line = lineOf(cost === null ? span : { ...span, cost });
  const offer = offerOf(span, { ...reading, cost_usd: reading.cost_usd ?? cost }, LIMITS.searchedCharacters);
  return { ...offer, trace: span.trace, line, bytes: Buffer.byteLength(line) };
}

/** One at a time, so that a large request is never in memory twice. */
function* chunksOf(
  spans: RawSpan[],
  prepared: (span: RawSpan) => IncomingSpan,
  rejections: Rejections,
): Generator<IncomingSpan[]> {
  let [chunk, bytes]: [IncomingSpan[], number] = [[], 0];
  for (const span of spans) {
    const incoming = prepared(span);
    if (incoming.bytes > LIMITS.spanBytes) {
      rejections.add(LARGE_SPAN);
      continue;
    }
    chunk.push(incoming);
    bytes += incoming.bytes;
    if (bytes < CHUNK_BYTES) continue;
    yield chunk;
    [chunk, bytes] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

/** Returns the number of spans for which their trace had no room. */
async function storeChunk(
  env: Env,
  scope: Scope,
  slot: number,
  series: Series,
  chunk: IncomingSpan[],
): Promise<number> {
  let [rest, overflow] = [chunk, 0];
  for (let generation = series.first; rest.length > 0; generation += 1) {
    if (generation > series.last) await catalogOf(env, scope).extend({ slot, generation });
    const appended = await shardAt(env, scope, { slot, generation }).append(rest);
    const passedOn = new Set(appended.passedOn);
    rest = rest.filter(({ trace }) => passedOn.has(trace));
    overflow += appended.overflow;
  }
  return overflow;
}
