// What follows the colon of a check that is written as a line.
import type { CheckDefinition } from "../../contracts/evaluator-definition.ts";
import type { Json } from "../../json.ts";
import { badCell } from "./cell-error.ts";
import { structureIn, toList } from "./cell-types.ts";
import { mainSettingOf, withMainValue } from "./check-words.ts";
import { quotedItems, splitOnBars, unquoted } from "./typed-list.ts";

const BETWEEN_SLASHES = /^\/((?:\\.|[^\\/])+)\/([gimsu]*)$/s;

export function checksOf(head: CheckDefinition, given: Json | undefined, written: string): CheckDefinition[] {
  if (given === "" || given === null) throw badCell(written, "has nothing after its colon.");
  if (head.type === "refusal" && /^(?:yes|true)$/i.test(String(given))) return [head];
  if (head.type === "refusal" && /^(?:no|false)$/i.test(String(given))) {
    return [{ ...head, config: { ...head.config, must: head.config?.must === "answer" ? "refuse" : "answer" } }];
  }
  const setting = mainSettingOf(head.type);
  if (given === undefined || (given === true && head.type !== "exact_match")) return [head];
  // Negated together, two tools or sources would be forbidden only together.
  if (head.type === "tool_correctness" && head.negate) {
    const tools = toList(given, toolsIn);
    const each = tools.map((tool) => withMainValue(head, typeof tool === "string" ? tool : JSON.stringify([tool])));
    if (each.length > 0) return each;
  }
  if (head.type === "retrieval" && head.negate && !head.config?.measure) {
    return checksOf({ ...head, config: { ...head.config, measure: "hit" } }, given, written);
  }
  if (typeof given !== "string") return [withMainValue(head, setting === "expected" ? JSON.stringify(given) : given)];
  if (setting === "values" || setting === "phrases") return [withMainValue(head, textsIn(given, head))];
  if (setting === "schema" || setting.startsWith("max")) return [withMainValue(head, structureIn(given) ?? given)];
  if (head.type === "tool_correctness" && !/^[[{]/.test(given)) return [withMainValue(head, toolsIn(given).join(", "))];
  return [head.type === "regex" ? withPattern(head, unquoted(given)) : withMainValue(head, unquoted(given))];
}

function toolsIn(text: string): string[] {
  const names = quotedItems(text) ?? text.split(/[,;|]| (?<=(?:^|, )\S+ )(?:and|or) (?=\S+$)/).map(unquoted);
  return names.map((name) => name.replace(/^(?:and|or) |\(\)$/g, "")).filter(Boolean);
}

function textsIn(text: string, { config }: CheckDefinition): Json {
  const list = /^\[\s*["']/.test(text) ? structureIn(text) : quotedItems(text);
  if (list) return list;
  // Taken for one text, a forbidden "refund, voucher" would let either through.
  const isList = (config?.mode === "none" || config?.mode === "any") && !text.includes("|");
  const items = isList ? text.split(/[,;]\s+(?:(?:and|or|nor) )?|[,;](?=\p{L})|[、，]/u).filter(Boolean) : [];
  if (items.length < 2) return splitOnBars(text);
  const isBracketed = /^\[[^[\]]*\]$/.test(text);
  return items.map((item) => unquoted(isBracketed ? item.replace(/^\[|\]$/g, "") : item));
}

/** `/refund/i` is how JavaScript writes a pattern. A wanted `/orders/` is more likely a path. */
function withPattern(head: CheckDefinition, text: string): CheckDefinition {
  const [, source, written = ""] = BETWEEN_SLASHES.exec(text) ?? [];
  if (!source || (head.config?.mode !== "absent" && /^\/[\w-]+\/$/.test(text))) return withMainValue(head, text);
  const flags = written.replace(/[gu]/g, "");
  return withMainValue(flags ? { ...head, config: { ...head.config, flags } } : head, source);
}
