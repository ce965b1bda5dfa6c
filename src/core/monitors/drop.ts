// Whether more traces fail than before, by a test that may be looked at after every trace.
//
// The traces are cut into blocks, and each block is a moment at which a drop may have begun. When a block opens, the
// traces before it give a ceiling that the failure rate is almost surely under. The traces from then on are weighed
// against that ceiling by a likelihood ratio, which, while nothing has changed, is a supermartingale: by Ville's
// inequality it ever reaches 1/risk with a chance of at most `risk`. The risks of a day's blocks, for ceilings and
// ratios together, add up to less than DAILY_RISK.

const DAILY_RISK = 0.009;
/** A drop smaller than this is no reason to wake anyone, however sure it is. */
const MARGIN = 0.02;
/** The ratio is averaged over drops of these sizes, as shares of the way from the ceiling to all failing. */
const DROPS = [0.03, 0.1, 0.25, 0.5, 0.9];
const SMALLEST_BLOCK = 10;
/** Of the day's traces so far, so that a day of a million has some 200 blocks. */
const BLOCK_SHARE = 0.05;
const DAY_MS = 86_400_000;
const REMEMBERED_DAYS = 7;
/** Kept whatever their age, for a monitor that sees few traces. */
const FEWEST_BLOCKS = 50;

export interface Block {
  /** Days since 1970. */
  day: number;
  traces: number;
  failed: number;
  ceiling: number;
  /** The logarithm of the ratio that raises an alert. */
  threshold: number;
}

export interface Drop {
  before: { traces: number; failed: number };
  since: { traces: number; failed: number };
}

export function recordOutcome(blocks: Block[], hasFailed: boolean, now: number): void {
  const day = Math.floor(now / DAY_MS);
  const today = blocks.filter((block) => block.day === day);
  let open = today.at(-1);
  if (!open || open.traces >= Math.max(SMALLEST_BLOCK, BLOCK_SHARE * totalOf(today).traces)) {
    while (blocks.length > FEWEST_BLOCKS && (blocks[0] as Block).day < day - REMEMBERED_DAYS) blocks.shift();
    // The sum of 1 / (n × (n + 1)) is 1.
    const risk = DAILY_RISK / 2 / ((today.length + 1) * (today.length + 2));
    const threshold = -Math.log(risk);
    open = { day, traces: 0, failed: 0, ceiling: ceilingOf(totalOf(blocks), threshold), threshold };
    blocks.push(open);
  }
  open.traces += 1;
  open.failed += Number(hasFailed);
}

/** A drop is reported once: the traces since it began are then all that is remembered, as the new normal. */
export function takeDrop(blocks: Block[]): Drop | null {
  const since = { traces: 0, failed: 0 };
  let best: { index: number; excess: number } | null = null;
  for (let index = blocks.length - 1; index >= 0; index -= 1) {
    const { traces, failed, ceiling, threshold } = blocks[index] as Block;
    since.traces += traces;
    since.failed += failed;
    if (since.failed <= ceiling * since.traces) continue;
    const excess = logRatio(since, ceiling) - threshold;
    if (excess >= (best?.excess ?? 0)) best = { index, excess };
  }
  if (!best) return null;
  const before = totalOf(blocks.splice(0, best.index));
  for (const block of blocks) block.ceiling = 1;
  return { before, since: totalOf(blocks) };
}

function totalOf(blocks: Block[]): Drop["before"] {
  const sum = (key: "traces" | "failed"): number => blocks.reduce((total, block) => total + block[key], 0);
  return { traces: sum("traces"), failed: sum("failed") };
}

function logLikelihood({ traces, failed }: Drop["before"], rate: number): number {
  return (failed && failed * Math.log(rate)) + (traces - failed && (traces - failed) * Math.log(1 - rate));
}

/** Chernoff's bound: the true rate is above it with a chance of at most exp(-threshold). It leaves at least the margin. */
function ceilingOf(seen: Drop["before"], threshold: number): number {
  if (seen.traces === 0) return 1;
  let [low, high] = [seen.failed / seen.traces, 1];
  const likeliest = logLikelihood(seen, low);
  for (let step = 0; step < 30; step += 1) {
    const middle = (low + high) / 2;
    if (likeliest - logLikelihood(seen, middle) < threshold) low = middle;
    else high = middle;
  }
  return Math.max(high, seen.failed / seen.traces + MARGIN);
}

function logRatio(seen: Drop["since"], ceiling: number): number {
  const logs = DROPS.map((drop) => logLikelihood(seen, ceiling + drop * (1 - ceiling)) - logLikelihood(seen, ceiling));
  const largest = Math.max(...logs);
  return largest + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - largest), 0) / logs.length);
}
