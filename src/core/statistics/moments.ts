/** Below this, a spread is rounding error: 0.3 − 0.2 and 0.2 − 0.1 are the same difference. */
export const ROUNDING = 1e-9;

/** The mean and spread of a stream of numbers, by Welford's method. */
export class Moments {
  n = 0;
  sum = 0;
  private squares = 0;

  add(value: number): void {
    const before = this.n === 0 ? value : this.mean;
    this.n += 1;
    this.sum += value;
    this.squares += (value - before) * (value - this.mean);
  }

  get mean(): number {
    return this.sum / this.n;
  }

  get hasSpread(): boolean {
    return this.n > 1 && this.squares / (this.n - 1) > ROUNDING ** 2;
  }

  get standardError(): number {
    return Math.sqrt(this.squares / (this.n - 1) / this.n);
  }
}
