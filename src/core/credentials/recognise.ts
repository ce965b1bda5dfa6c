import { kindOfName, type NameKind } from "./names.ts";
import { hasCredentialShape, isPlainWord, looksRandom } from "./shapes.ts";

export interface NamedValue {
  where: "header" | "query" | "body";
  name: string;
  value: string;
  /** In a body, the key of the object that the value is in. */
  parent?: string;
}

const SETTING =
  /^(?:|true|false|yes|no|on|off|null|none|undefined|auto|default|include|omit|same-origin|bearer|basic)$/i;
const SMALL_NUMBER = /^-?\d{1,6}$/;

/** The one rule for what is a credential: by the words of its name, and by the look of its value. */
export function isCredential({ where, name, value: written, parent }: NamedValue): boolean {
  const value = written.trim();
  if (SETTING.test(value)) return false;
  if (hasCredentialShape(value)) return true;
  const kind = kindOf(name, parent);
  if (kind === "other") return false;
  if (kind === "unknown") return looksRandom(value) || (where === "header" && /^[\da-f]{32,}$/i.test(value));
  if (kind === "credential") return where === "header" || !SMALL_NUMBER.test(value) || !/token/i.test(name);
  if (where === "body") return isBodyCredential(kind, name, value);
  if (SMALL_NUMBER.test(value)) return false;
  // Outside a body, a `key` is nearly always an API's. A `code` may be a language's or a country's.
  return !/code$/i.test(name) || (/^\S{6,}$/.test(value) && !isPlainWord(value));
}

/** Everything under `credentials` or `api_keys` is likely to be one. */
function kindOf(name: string, parent = ""): NameKind {
  const kind = kindOfName(name);
  const isOpen = kind === "unknown" || kind === "ambiguous";
  return isOpen && /^(?:credential|likely)$/.test(kindOfName(parent)) && !/sess/i.test(parent) ? "likely" : kind;
}

/** A body also holds prose, labels and source code under such names. */
function isBodyCredential(kind: "likely" | "ambiguous", name: string, value: string): boolean {
  if (!/^[^\s(){}<>]+$/.test(value) || isPlainWord(value)) return false;
  if (kind === "likely") return value.length >= 6 || /pin$/i.test(name);
  const shortest = /code$/i.test(name) ? 16 : 8;
  return value.length >= shortest && /^[\w.~+/=:-]+$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}
