import { isJsonObject, type Json } from "../../json.ts";

/** Every distinct list in a value that holds two equal items. Equal values get one number, so this takes linear time. */
export function listsWithDuplicates(root: Json, visit: () => void): Json[] {
  const numbers = new Map<string, number>();
  const found: Json[] = [];

  function numberOf(value: Json): number {
    visit();
    let items: number[] = [];
    let key = JSON.stringify(typeof value === "object" ? null : value);
    if (Array.isArray(value)) {
      items = value.map(numberOf);
      key = `[${items}`;
    } else if (isJsonObject(value)) {
      key = `{${Object.keys(value)
        .sort()
        .map((name) => `${JSON.stringify(name)}${numberOf(value[name] as Json)}`)}`;
    }
    const known = numbers.get(key);
    if (known !== undefined) return known;
    if (new Set(items).size < items.length) found.push(value);
    numbers.set(key, numbers.size);
    return numbers.size - 1;
  }

  numberOf(root);
  return found;
}
