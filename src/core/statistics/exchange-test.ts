/** Chances this small are dropped from the ends of a distribution, which keeps it some standard deviations wide. */
const NEGLIGIBLE = 1e-18;

/** The chances of `least`, `least + 1` and so on. */
interface Distribution {
  least: number;
  chances: number[];
}

export interface Attempts {
  passes: number;
  total: number;
}

/**
 * An exact, one-sided test of whether cases pass less often than they did. If nothing changed, any of a case's
 * attempts could as well have been the new ones. With one attempt on each side it is McNemar's test.
 */
export class ExchangeTest {
  /** How many cases have each combination of passes, attempts and new attempts. */
  private readonly kinds = new Map<string, number>();
  private observed = 0;

  /** Returns whether the case bears on the test: one that always passes or always fails does not. */
  add(before: Attempts, after: Attempts): boolean {
    const passes = before.passes + after.passes;
    const total = before.total + after.total;
    if (passes === 0 || passes === total) return false;
    const kind = `${passes} ${total} ${after.total}`;
    this.kinds.set(kind, (this.kinds.get(kind) ?? 0) + 1);
    this.observed += after.passes;
    return true;
  }

  /** The chance of as few new passes as were seen, or fewer. */
  pValue(): number {
    let sum: Distribution = { least: 0, chances: [1] };
    for (const [kind, cases] of this.kinds) {
      const [passes = 0, total = 0, drawn = 0] = kind.split(" ").map(Number);
      sum = convolve(sum, repeated(hypergeometric(passes, total, drawn), cases));
    }
    const tail = sum.chances.slice(0, Math.max(0, this.observed - sum.least + 1));
    return Math.min(
      1,
      tail.reduce((total, chance) => total + chance, 0),
    );
  }
}

function hypergeometric(passes: number, total: number, drawn: number): Distribution {
  const chances = Array.from(
    { length: drawn + 1 },
    (_, count) => (choose(passes, count) * choose(total - passes, drawn - count)) / choose(total, drawn),
  );
  return { least: 0, chances };
}

function choose(from: number, count: number): number {
  let ways = count > from ? 0 : 1;
  for (let step = 1; step <= count; step += 1) ways *= (from - count + step) / step;
  return ways;
}

/** The sum of `times` independent draws, by squaring. */
function repeated(one: Distribution, times: number): Distribution {
  if (times === 1) return one;
  const half = repeated(one, Math.floor(times / 2));
  const even = convolve(half, half);
  return times % 2 === 0 ? even : convolve(even, one);
}

function convolve(first: Distribution, second: Distribution): Distribution {
  const chances: number[] = new Array(first.chances.length + second.chances.length - 1).fill(0);
  for (const [offset, chance] of first.chances.entries()) {
    for (let index = 0; index < second.chances.length; index += 1) {
      (chances[offset + index] as number) += chance * (second.chances[index] as number);
    }
  }
  const start = chances.findIndex((chance) => chance > NEGLIGIBLE);
  const end = chances.findLastIndex((chance) => chance > NEGLIGIBLE) + 1;
  return { least: first.least + second.least + start, chances: chances.slice(start, end) };
}
