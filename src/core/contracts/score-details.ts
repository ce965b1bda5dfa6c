/** A sentence, passage, rule, criterion or turn, and what the judge made of it. */
export type JudgedItem = {
  text: string;
  verdict: string;
  /** From 0 to 1; `null` when the item does not count. */
  value: number | null;
  reason: string;
  /** Where a sentence is in the text that was split. */
  start?: number;
  end?: number;
  /** The judge's evidence. `passage` counts from 0, and is `null` when no passage holds the quote. */
  quotes?: { text: string; passage: number | null }[];
};

export type Finding = { quote: string; category: string; severity?: string; reason: string; confirmed: boolean };

export type ExpectedTool = { name: string; outcome: "called" | "missing" | "wrong_arguments" | "out_of_order" };
export type CalledTool = {
  name: string;
  outcome: "expected" | "unexpected" | "forbidden" | "wrong_arguments" | "out_of_order";
};

/** Each side as JSON, or `null` where it lacks the field. */
export type FieldDifference = { path: string; expected: string | null; actual: string | null };

export type Preference = "win" | "tie" | "loss";

/** What `details` of a score holds, by `kind`. */
export type ScoreDetails =
  | {
      kind: "items";
      of: "claims" | "sentences" | "expected_sentences" | "passages" | "rules" | "criteria" | "goals" | "turns";
      items: JudgedItem[];
    }
  | { kind: "findings"; findings: Finding[] }
  | { kind: "verdict"; verdict: string }
  | { kind: "tools"; expected: ExpectedTool[]; called: CalledTool[] }
  | { kind: "tool_errors"; errors: { tool: string; category: string; reason: string }[] }
  | { kind: "capture"; captured: string }
  | { kind: "rating"; raw: number; min: number; max: number; label?: string; weighted?: boolean }
  | { kind: "values"; found: string[]; absent: string[] }
  | { kind: "schema_errors"; errors: { path: string; message: string }[] }
  | { kind: "sources"; k: number | null; sources: { id: string; grade: number; rank: number | null }[] }
  | { kind: "label"; expected: string; predicted: string | null }
  | { kind: "fields"; right: string[]; wrong: string[]; differences: FieldDifference[] }
  /** Of the answer, when it was shown first and when second. */
  | { kind: "preference"; orders: Preference[] }
  | { kind: "overlap"; precision: number; recall: number }
  | { kind: "measure"; measured: number; unit: string };
