import { type Fields, textOf, tryParseExact, type Value } from "../../exact-json.ts";
import type { Dialect, RuleReader } from "./dialect.ts";

type ToolRule = NonNullable<Dialect["tool_calls"]>[number];

interface Call {
  names: string[];
  whole?: Value;
  pieces: string;
}

/** Merges the pieces of tool calls: by id where an event has one, else by index. */
export class ToolCalls {
  private readonly calls: Call[] = [];
  private readonly byId = new Map<string, Call>();
  private readonly byIndex = new Map<string, Call>();
  private readonly reader: RuleReader;

  constructor(reader: RuleReader) {
    this.reader = reader;
  }

  take(rule: ToolRule, data: Value): void {
    for (const item of this.reader.all(data, rule.each ?? "$")) {
      const text = (path: string | undefined): string => textOf(this.reader.first(item, path) ?? "");
      const name = text(rule.name);
      const call = this.callFor(text(rule.id), text(rule.index), name);
      if (name) call.names = rule.name_separator ? name.split(rule.name_separator) : [name];
      const given = this.reader.first(item, rule.arguments);
      if (rule.mode === "append" && typeof given === "string") call.pieces += given;
      else if (given !== undefined && given !== "") call.whole = given;
    }
  }

  result(): Fields[] {
    return this.calls.flatMap(({ names, whole, pieces }) => {
      const given = pieces || whole;
      const parsed = typeof given === "string" ? (tryParseExact(given) ?? given) : given;
      return names.map((name): Fields => (parsed === undefined ? { name } : { name, arguments: parsed }));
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
