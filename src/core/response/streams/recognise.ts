import type { ResponseMapping } from "../../contracts/connector.ts";
import { isFields } from "../../exact-json.ts";
import { checkDialect, type Dialect, RuleReader } from "./dialect.ts";
import { isCutObject, isDoneMarker, type StreamEvent } from "./event.ts";
import { JSON_DIALECT, TEXT_DIALECT, TEXT_EVENTS } from "./generic.ts";
import { VENDOR_DIALECTS } from "./vendors.ts";

const signReader = new RuleReader();

/** The dialects that a connector's setting allows; `null` leaves the choice open. */
export function dialectsFor(setting: ResponseMapping["dialect"]): Dialect[] | null {
  if (setting === undefined) return null;
  if (typeof setting === "string") {
    return [...VENDOR_DIALECTS, JSON_DIALECT, TEXT_DIALECT].filter((dialect) => dialect.name === setting);
  }
  checkDialect(setting);
  return [{ error: JSON_DIALECT.error, ...setting, name: "custom" }];
}

export function recogniseDialect(events: StreamEvent[], allowed: Dialect[] | null): Dialect {
  const shows = ({ signs = [] }: Dialect): boolean =>
    signs.some((sign) => events.some(({ name, data }) => data !== undefined && signReader.fits(sign, name, data)));
  return (
    (allowed ?? VENDOR_DIALECTS).find(shows) ?? allowed?.at(-1) ?? (isPlainText(events) ? TEXT_DIALECT : JSON_DIALECT)
  );
}

/** A word of plain text may be valid JSON, such as `42` or `{}`; a JSON stream may have a bare keep-alive. */
function isPlainText(events: StreamEvent[]): boolean {
  const pieces = events.filter((event) => TEXT_EVENTS.includes(event.name) && event.text && !isDoneMarker(event));
  if (pieces.length === 1 && pieces.every(isCutObject)) return false;
  const structured = pieces.filter(
    ({ data }) => typeof data === "string" || (isFields(data) && Object.keys(data).length > 0),
  );
  const opensWithObject = isFields(pieces[0]?.data) && pieces[0] === structured[0];
  return !opensWithObject && pieces.length > 0 && structured.length <= pieces.length / 2;
}
