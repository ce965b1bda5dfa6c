import type { StreamDialect } from "../../contracts/stream-dialect.ts";
import type { Value } from "../../exact-json.ts";

export type Selector = NonNullable<StreamDialect["end"]>[number];
export type TextRule = StreamDialect["text"][number] & {
  /** In place of a filter that would list dozens of values. */
  unless?(data: Value): boolean;
};

export type ToolRule = NonNullable<StreamDialect["tool_calls"]>[number] & {
  /** In place of `name` and `arguments`, where their places depend on the kind of call. */
  describe?(item: Value): [name: string, given: Value | undefined];
  /** The arguments are an object with one field for each tool's name. */
  keyed?: boolean;
};

/** A user's dialect, and what only built-in ones need beside it. */
export interface Dialect extends Omit<StreamDialect, "text" | "tool_calls"> {
  name: string;
  /** A stream is in this dialect if any of its events fits any of these. */
  signs?: Selector[];
  /** Its data is text, even where it happens to be valid JSON. */
  plain?: boolean;
  /** Gives the events of a protocol's versions one shape, which the rules then read. */
  normalise?(data: Value): Value;
  /** Errors that no rule can describe. */
  failureIn?(data: Value): string | null;
  text: TextRule[];
  tool_calls?: ToolRule[];
  /** Parts whose text is not the answer: it is reasoning, or it is dropped. */
  asides?: (Selector & { part: string; keep?: boolean })[];
  /** Each part is a message of its own, and starts a new line. */
  partsApart?: boolean;
  /** Events after which text starts a new line, as it does after a tool call. */
  breaks?: Selector[];
  /** End markers that more may follow, so that only the close of the connection says that nothing does. */
  unsure?: Selector[];
  /** Where an event has the answer as structured data. The last one counts. */
  data?: (Selector & { path: string })[];
}

/** Events whose `field` has one of these values. */
export function among(field: string, ...values: string[]): Selector & { where: string } {
  return { where: values.map((value) => `@.${field}=='${value}'`).join(" || ") };
}

export const typed = (...types: string[]): Selector & { where: string } => among("type", ...types);

export const ERROR_RULES = [
  { where: "@.error && @.error!=''", path: "error" },
  { event: "error" },
  { where: "@.type=='error' || @.object=='error'" },
];
