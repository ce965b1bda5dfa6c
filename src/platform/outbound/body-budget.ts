/** One step's share of the memory that a project's replies may take in this isolate. */
export interface BodyClaim {
  /** The size of the bodies that it has made room for. */
  readonly bytes: number;
  /** Resolves once that many more bytes may be read. Until then the endpoint is held back by TCP. */
  grow(bytes: number): Promise<void> | undefined;
  /** Once nothing made from those bodies is in memory any more. */
  release(): void;
}

interface Budget {
  used: number;
  /** In the order in which they grew large. The first may always go on, so that they cannot all wait for each other. */
  large: Set<BodyClaim>;
}

/** An isolate has 128 MB, and a body is copied several times on its way to storage. */
const BUDGET_BYTES = 24_000_000;
const NEVER_WAITS_BYTES = 64_000;
/** The copies of a smaller body are gone before the next is parsed. Those of a larger one wait for R2. */
const COPIED_FROM_BYTES = 1_000_000;
const COPIES = 3;
const LOOK_MS = 25;

const budgets = new Map<string, Budget>();

/** Each project has its own budget, so that one's stalled replies hold up no other's. */
export function claimBodies(projectId: string, signal: AbortSignal): BodyClaim {
  let budget: Budget | undefined;
  let weight = 0;

  function tryToGrow(bytes: number): boolean {
    const size = claim.bytes + bytes;
    if (size > NEVER_WAITS_BYTES) {
      budget ??= budgets.get(projectId) ?? { used: 0, large: new Set() };
      budgets.set(projectId, budget);
      const [first] = budget.large.add(claim);
      const added = size + (COPIES - 1) * Math.max(0, size - COPIED_FROM_BYTES) - weight;
      if (budget.used + added > BUDGET_BYTES && first !== claim) return false;
      budget.used += added;
      weight += added;
    }
    claim.bytes = size;
    return true;
  }

  // Another object's promise would never settle if that object went away, so each waits on a timer of its own.
  async function waitToGrow(bytes: number): Promise<void> {
    do await scheduler.wait(LOOK_MS, { signal });
    while (!tryToGrow(bytes));
  }

  const claim = {
    bytes: 0,
    grow: (bytes: number) => (tryToGrow(bytes) ? undefined : waitToGrow(bytes)),
    release(): void {
      if (!budget?.large.delete(claim)) return;
      budget.used -= weight;
      if (budget.large.size === 0) budgets.delete(projectId);
    },
  };
  return claim;
}
