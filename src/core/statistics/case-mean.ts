import type { Estimate } from "../contracts/figures.ts";
import { meanInterval } from "./mean-interval.ts";
import { Moments } from "./moments.ts";
import { wilson } from "./wilson.ts";

export function isPassOrFail(value: number): boolean {
  return value === 0 || value === 1;
}

/** The mean over cases of a value from 0 to 1, with the interval that suits the data. */
export class CaseMean {
  private readonly moments = new Moments();
  private binary = true;

  /** `repeated` says that the value is itself a mean over repeats. */
  add(value: number, repeated: boolean): void {
    this.moments.add(value);
    if (repeated || !isPassOrFail(value)) this.binary = false;
  }

  estimate(): Estimate | null {
    const { n, sum, mean } = this.moments;
    if (n === 0) return null;
    return this.binary ? wilson(sum, n) : { value: mean, ...meanInterval(this.moments, 0, 1), n };
  }
}
