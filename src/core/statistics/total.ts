import type { Total } from "../contracts/figures.ts";

export function emptyTotal(): Total {
  return { sum: null, known: 0, unknown: 0 };
}

export function addToTotal(total: Total, amount: number | null, times = 1): void {
  if (amount === null) {
    total.unknown += times;
    return;
  }
  total.sum = (total.sum ?? 0) + amount * times;
  total.known += times;
}
