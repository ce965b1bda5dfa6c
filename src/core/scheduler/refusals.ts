/**
 * Tells a case that is always refused from a limit. Under a limit, some call that was refused gets through later,
 * and that clears every count. By id.
 */
export type Refusals = Map<number, Refused>;

interface Refused {
  count: number;
  /** When it was first refused although the lane had room. */
  singledOutAt: number | null;
  /** A call that began after that was accepted. */
  overtaken: boolean;
}

interface Circumstances {
  wasToldToWait: boolean;
  /** All unfinished work. */
  left: number;
  othersOpen: boolean;
}

const FEW_LEFT = 5;
const REFUSALS_IF_OVERTAKEN = 5;
/** The server named a wait each time, and its word proved false. */
const REFUSALS_AFTER_TOLD_WAITS = 6;
/** Their waits add up to over a minute, which outlasts a limit by the minute. */
const MOST_REFUSALS = 8;

export function noteRefusalOf(refusals: Refusals, id: number): Refused {
  const refused = refusals.get(id) ?? { count: 0, singledOutAt: null, overtaken: false };
  refused.count += 1;
  refusals.set(id, refused);
  return refused;
}

export function noteAcceptanceOf(refusals: Refusals, id: number, startedAt: number): void {
  if (refusals.has(id)) refusals.clear();
  for (const refused of refusals.values()) refused.overtaken ||= startedAt >= (refused.singledOutAt ?? Infinity);
}

/** While every call is refused, no refusal says anything of its case. */
export function noteLastingLimit(refusals: Refusals): void {
  for (const refused of refusals.values()) Object.assign(refused, { singledOutAt: null, overtaken: false });
}

export function isHopeless({ count, overtaken }: Refused, { wasToldToWait, left, othersOpen }: Circumstances): boolean {
  if (overtaken) return count >= REFUSALS_IF_OVERTAKEN;
  const most = wasToldToWait && left <= FEW_LEFT ? REFUSALS_AFTER_TOLD_WAITS : MOST_REFUSALS;
  // Refusals come back before answers do, and an answer that is on its way may clear this count.
  return count >= most + (othersOpen ? 1 : 0);
}
