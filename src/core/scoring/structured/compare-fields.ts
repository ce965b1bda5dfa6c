import { canonicalJson, isJsonObject, type Json } from "../../json.ts";
import { isSameText, type TextRules } from "../text/comparison.ts";
import { areWithin } from "../text/numbers.ts";

export interface FieldRules extends TextRules {
  ignore?: string[];
  tolerance: number;
  relative_tolerance: number;
  tolerances?: Record<string, number>;
  any_order: boolean;
  allow_extra_fields: boolean;
}

/** One value of either side. `undefined` is a side that lacks it. */
export interface ComparedField {
  /** `items[2].price` */
  path: string;
  /** `items[*].price` */
  field: string;
  expected: Json | undefined;
  actual: Json | undefined;
  isRight: boolean;
}

type Side = Json | undefined;
interface Place {
  path: string;
  field: string;
  tolerance: number;
}

/** Finding each item its nearest partner compares every pair. Past this many, what is left is paired in order. */
const MOST_TRIAL_COMPARISONS = 200_000;

/** Compares every value that holds no other. An empty list or object is such a value. */
export function compareFields(expected: Json, actual: Side, rules: FieldRules): ComparedField[] {
  const ignored = new Set(rules.ignore?.map(selectorOf));
  const tolerances = new Map(Object.entries(rules.tolerances ?? {}).map(([name, most]) => [selectorOf(name), most]));
  let trials = 0;

  function compare(wanted: Side, given: Side, parent: Place, found: ComparedField[]): ComparedField[] {
    const names = ignored.size + tolerances.size > 0 ? selectorsFor(parent) : [];
    if (names.some((name) => ignored.has(name))) return found;
    const own = names.map((name) => tolerances.get(name)).find((most) => most !== undefined);
    const place = { ...parent, tolerance: own ?? parent.tolerance };
    const inside = (step: string, anyStep: string): Place => ({
      ...place,
      path: place.path + step,
      field: place.field + anyStep,
    });
    const shape = wanted === undefined ? given : wanted;
    const isFilled = (side: Side): boolean => typeof side === "object" && Object.keys(side ?? {}).length > 0;
    if (Array.isArray(shape) && (isFilled(shape) || (Array.isArray(given) && isFilled(given)))) {
      const [first, second] = [Array.isArray(wanted) ? wanted : [], Array.isArray(given) ? given : []];
      const partners = rules.any_order ? inBestOrder(first, second, inside("[*]", "[*]")) : second;
      for (let index = 0; index < Math.max(first.length, partners.length); index += 1) {
        compare(first[index], partners[index], inside(`[${index}]`, "[*]"), found);
      }
    } else if (
      isJsonObject(shape) &&
      (isFilled(shape) || (isJsonObject(given) && isFilled(given) && !rules.allow_extra_fields))
    ) {
      const [first, second] = [entriesOf(wanted), entriesOf(given)];
      const extra = rules.allow_extra_fields && wanted !== undefined ? [] : second.keys();
      for (const key of new Set([...first.keys(), ...extra])) {
        const step = place.path === "" ? key : `.${key}`;
        compare(first.get(key), second.get(key), inside(step, step), found);
      }
    } else {
      trials += 1;
      const isRight = areEqual(wanted, given, place.tolerance, rules);
      found.push({ path: place.path || "$", field: place.field || "$", expected: wanted, actual: given, isRight });
    }
    return found;
  }

  /** The given items, each at the position of the expected one that it fits best. Those left over follow. */
  function inBestOrder(wanted: Json[], given: Json[], place: Place): Side[] {
    const unused = new Set(given.keys());
    const equal = Map.groupBy(given.keys(), (index) => canonicalJson(given[index]));
    const partners = wanted.map((item) => equal.get(canonicalJson(item))?.pop());
    for (const index of partners) unused.delete(index ?? -1);
    const pairs: { position: number; index: number; wrong: number }[] = [];
    for (const [position, item] of wanted.entries()) {
      for (const index of partners[position] === undefined ? unused : []) {
        if (trials > MOST_TRIAL_COMPARISONS) break;
        trials += 1;
        const wrong = compare(item, given[index], place, []).filter(({ isRight }) => !isRight).length;
        pairs.push({ position, index, wrong });
      }
    }
    for (const { position, index } of pairs.sort((a, b) => a.wrong - b.wrong)) {
      if (partners[position] === undefined && unused.delete(index)) partners[position] = index;
    }
    const rest = unused.values();
    return [...partners.map((index) => index ?? rest.next().value), ...rest].map((index) => given[index ?? -1]);
  }

  return compare(expected, actual, { path: "", field: "", tolerance: rules.tolerance }, []);
}

/** The narrowest first. The last is its key at any depth. */
function selectorsFor({ path, field }: Place): string[] {
  const name = selectorOf(field);
  return [selectorOf(path), name, `**.${name.slice(name.lastIndexOf(".") + 1)}`];
}

/** `$.items[*].id`, `items[].id`, `items.*.id` and `items.id` name the same field. `$..id` is `**.id`. */
function selectorOf(name: string): string {
  return name
    .trim()
    .replace(/^\$?\.\./, "**.")
    .replace(/^\$\.?|\[\*?\]|\.\*(?=\.|$)/g, "")
    .replace(/^\./, "");
}

function entriesOf(side: Side): Map<string, Json> {
  return new Map(isJsonObject(side) ? Object.entries(side) : []);
}

function areEqual(wanted: Side, given: Side, tolerance: number, rules: FieldRules): boolean {
  if (typeof wanted === "string" && typeof given === "string") return isSameText(given, wanted, rules);
  if (isJsonObject(wanted) && isJsonObject(given)) return true;
  if (typeof wanted !== "number" || typeof given !== "number") return JSON.stringify(wanted) === JSON.stringify(given);
  const most = Math.max(tolerance, rules.relative_tolerance * Math.abs(wanted));
  return areWithin({ value: wanted, exact: String(wanted) }, { value: given, exact: String(given) }, most);
}
