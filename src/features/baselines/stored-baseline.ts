import type { Baseline } from "../../core/contracts/baseline.ts";

export interface StoredBaseline extends Baseline {
  /** What a pending approval is to do. Left out, it replaces the suite's baseline. */
  terms?: {
    /** Whether it may call the endpoint. */
    asks: boolean;
    cases?: string[];
    /** The imported baseline to make a changed copy of. */
    copyOf?: string;
  };
  /** The revision of our scoring under which its cases were last made from their run, and their hash. */
  built?: { revision: number; digest: string };
}

export function presentBaseline({ terms: _terms, built: _built, ...baseline }: StoredBaseline): Baseline {
  return baseline;
}
