import type { ResponseMapping } from "../../contracts/connector.ts";
import { fieldOf, isFields } from "../../exact-json.ts";
import type { Dialect } from "./dialect.ts";
import { isCutObject, isDoneMarker, type StreamEvent } from "./event.ts";
import { JSON_DIALECT, TEXT_DIALECT, TEXT_EVENTS } from "./generic.ts";
import { PROTOCOL_DIALECTS } from "./protocols.ts";
import { anyFits, rulesOf } from "./rules.ts";
import { VENDOR_DIALECTS } from "./vendors.ts";

const KNOWN = [...PROTOCOL_DIALECTS, ...VENDOR_DIALECTS];
const SAMPLED_OF_A_KIND = 16;

/** The dialects that a connector's setting allows; `null` leaves the choice open. Throws if its own is not valid. */
export function dialectsFor(setting: ResponseMapping["dialect"]): Dialect[] | null {
  if (setting === undefined) return null;
  if (typeof setting === "string") return [...KNOWN, JSON_DIALECT, TEXT_DIALECT].filter(({ name }) => name === setting);
  const own = { error: JSON_DIALECT.error, ...setting, name: "custom" };
  rulesOf(own);
  return [own];
}

export function recogniseDialect(events: StreamEvent[], allowed: Dialect[] | null): Dialect {
  const sample = sampleOf(events);
  return (
    (allowed ?? KNOWN).find((dialect) => sample.some((event) => shows(event, dialect))) ??
    allowed?.at(-1) ??
    (isPlainText(events) ? TEXT_DIALECT : JSON_DIALECT)
  );
}

export function shows({ name, data }: StreamEvent, dialect: Dialect): boolean {
  return data !== undefined && anyFits(rulesOf(dialect).signs, name, data);
}

/** The first few events of each kind, and the last few. Trying every sign on every event cost more than parsing them. */
function sampleOf(events: StreamEvent[]): StreamEvent[] {
  const counts = new Map<unknown, number>();
  return events.filter(({ name, data }, position) => {
    const kind = fieldOf(data, "type") ?? fieldOf(data, "event") ?? name;
    const count = counts.get(kind) ?? 0;
    if (count < SAMPLED_OF_A_KIND) counts.set(kind, count + 1);
    return count < SAMPLED_OF_A_KIND || position >= events.length - SAMPLED_OF_A_KIND;
  });
}

/** A word of plain text may be valid JSON, such as `42` or `{}`; a JSON stream may have a bare keep-alive. */
function isPlainText(events: StreamEvent[]): boolean {
  const isPiece = (event: StreamEvent): boolean =>
    TEXT_EVENTS.includes(event.name) && Boolean(event.text) && !isDoneMarker(event);
  const isObject = ({ data }: StreamEvent): boolean => isFields(data) && Object.keys(data).length > 0;
  const first = events.find(isPiece);
  if (!first || isObject(first)) return false;
  const pieces = events.filter(isPiece);
  if (pieces.length === 1 && isCutObject(first)) return false;
  return pieces.filter((piece) => typeof piece.data === "string" || isObject(piece)).length <= pieces.length / 2;
}
