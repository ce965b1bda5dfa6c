import type { Measurement } from "./metric.ts";
import type { Material } from "./subject.ts";

/** Measures each turn that has an expected answer against the alternative that suits it best. The worst turn counts. */
export function againstExpected(
  { expectations }: Material,
  measure: (answer: string, expected: string) => Measurement,
): Measurement {
  const turns = expectations.map(({ turn, answer, alternatives }) => {
    const best = alternatives
      .map((expected) => measure(answer, expected))
      .reduce((one, other) => (rankOf(other) > rankOf(one) ? other : one));
    const others = alternatives.length > 1 && rankOf(best) < 1;
    const reason = others
      ? `${best.reason} None of the ${alternatives.length} expected answers fits better.`
      : best.reason;
    return { ...best, reason: turn === undefined ? reason : `Turn ${turn}: ${reason}` };
  });
  return turns.reduce((one, other) => (rankOf(other) <= rankOf(one) ? other : one));
}

function rankOf(measurement: Measurement): number {
  return measurement.kind === "measured" ? measurement.value : -1;
}
