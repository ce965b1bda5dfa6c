import { type Fields, fieldOf, textOf, tryParseExact, type Value } from "../../exact-json.ts";
import type { ToolRule } from "./dialect.ts";
import type { Compiled, Finder } from "./rules.ts";

interface Call {
  names: string[];
  whole?: Value;
  pieces: string;
  keyed?: boolean | undefined;
}

/** Merges the pieces of tool calls: by id where an event has one, else by index. */
export class ToolCalls {
  private readonly calls: Call[] = [];
  private readonly byId = new Map<string, Call>();
  private readonly byIndex = new Map<string, Call>();

  /** Whether the event named a call for the first time. */
  take(rules: Compiled<ToolRule>[], event: string, data: Value): boolean {
    let isNew = false;
    for (const { rule, find, fits } of rules) {
      if (!fits(event, data)) continue;
      for (const item of rule.each ? find.each(data) : [data]) {
        const text = (finder: Finder): string => textOf(finder(item)[0] ?? "");
        const [name, given] = rule.describe?.(item) ?? [text(find.name), find.arguments(item)[0]];
        const call = this.callFor(text(find.id), text(find.index), name);
        isNew ||= name !== "" && call.names.length === 0;
        if (name) call.names = rule.name_separator ? name.split(rule.name_separator) : [name];
        call.keyed = rule.keyed;
        if (rule.mode === "append" && typeof given === "string") call.pieces += given;
        else if (given !== undefined && given !== "") call.whole = given;
      }
    }
    return isNew;
  }

  result(): Fields[] {
    return this.calls.flatMap(({ names, whole, pieces, keyed }) => {
      const given = parsed(pieces || whole);
      const isKeyed = keyed && names.some((name) => fieldOf(given, name) !== undefined);
      return names.map((name): Fields => {
        const own = isKeyed ? parsed(fieldOf(given, name)) : given;
        return own === undefined ? { name } : { name, arguments: own };
      });
    });
  }

  private callFor(id: string, index: string, name: string): Call {
    const unlabelled = !id && !index && !name ? this.calls.at(-1) : undefined;
    let call = (id ? this.byId.get(id) : this.byIndex.get(index)) ?? unlabelled;
    if (!call) {
      call = { names: [], pieces: "" };
      this.calls.push(call);
    }
    if (id) this.byId.set(id, call);
    if (index) this.byIndex.set(index, call);
    return call;
  }
}

function parsed(given: Value | undefined): Value | undefined {
  return typeof given === "string" ? (tryParseExact(given) ?? given) : given;
}
