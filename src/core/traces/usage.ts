import type { TokenUsage } from "../contracts/answer.ts";
import type { SpanType } from "../contracts/trace.ts";
import { inTreeOrder } from "./tree.ts";

export interface SpanUsage {
  id: string;
  parent: string | null;
  start: number;
  type: SpanType;
  tokens?: TokenUsage;
  cost?: number;
}

interface Usage {
  tokens: TokenUsage | null;
  cost: number;
  hasCost: boolean;
  /** Some tokens have no price, so the cost would be too low. */
  lacksCost: boolean;
}

type Combine = (a: number, b: number) => number;

const NONE: Usage = { tokens: null, cost: 0, hasCost: false, lacksCost: false };
const sum: Combine = (a, b) => a + b;

/**
 * A parent's tokens are taken to include its children's, so the larger of the two counts. The exception is a tool
 * that runs inside a model's call: what it spends is its own.
 */
export function totalUsage(spans: SpanUsage[]): { token_usage: TokenUsage | null; cost_usd: number | null } {
  const placed = inTreeOrder(spans);
  const below = placed.map(() => ({ included: NONE, apart: NONE }));
  let total = NONE;
  for (const [index, { span, above }] of [...placed.entries()].reverse()) {
    const { included, apart } = below[index] as (typeof below)[number];
    const usage = added(withOwn(span, included), apart);
    const parent = below[above];
    if (!parent) total = added(total, usage);
    else if (span.type === "tool" && placed[above]?.span.type === "llm") parent.apart = added(parent.apart, usage);
    else parent.included = added(parent.included, usage);
  }
  return { token_usage: total.tokens, cost_usd: total.hasCost && !total.lacksCost ? total.cost : null };
}

function withOwn({ tokens, cost }: SpanUsage, children: Usage): Usage {
  const [own, theirs] = [tokens?.total_tokens ?? 0, children.tokens?.total_tokens ?? 0];
  const merged = combined(tokens ?? null, children.tokens, Math.max);
  if (cost === undefined) return { ...children, tokens: merged, lacksCost: children.lacksCost || own > theirs };
  // Priced children know their own models better than a parent that adds up their tokens.
  const isCovered = children.hasCost && !children.lacksCost && own <= theirs;
  const lacksCost = children.lacksCost && own > 0 && own < theirs;
  return { tokens: merged, cost: isCovered ? children.cost : Math.max(cost, children.cost), hasCost: true, lacksCost };
}

function added(a: Usage, b: Usage): Usage {
  return {
    tokens: combined(a.tokens, b.tokens, sum),
    cost: a.cost + b.cost,
    hasCost: a.hasCost || b.hasCost,
    lacksCost: a.lacksCost || b.lacksCost,
  };
}

function combined(a: TokenUsage | null, b: TokenUsage | null, combine: Combine): TokenUsage | null {
  if (!a || !b) return a ?? b;
  const side = (x: number | null, y: number | null): number | null =>
    x === null || y === null ? (x ?? y) : combine(x, y);
  return {
    input_tokens: side(a.input_tokens, b.input_tokens),
    output_tokens: side(a.output_tokens, b.output_tokens),
    total_tokens: combine(a.total_tokens, b.total_tokens),
  };
}
