import * as z from "zod";
import type { JudgedItem, ScoreDetails } from "../../contracts/score-details.ts";
import { LIMITS } from "../../limits.ts";
import { counted } from "../../text.ts";
import { errored, type Inquiry, type Measurement, measured, type Unmeasurable, unreadable } from "../metric.ts";
import type { Material } from "../subject.ts";
import { excerpt, quoted } from "../text/wording.ts";
import type { Bounds } from "./bounds.ts";
import type { Layout } from "./fence.ts";
import { inquire, numberSchema, wordSchema } from "./inquiry.ts";

export const GRADE_WEIGHTS = { fully: 1, mostly: 0.9, partly: 0.7, barely: 0.3, not_at_all: 0 } as const;
export type Grade = keyof typeof GRADE_WEIGHTS;
export const gradeSchema: z.ZodType<Grade> = wordSchema(Object.keys(GRADE_WEIGHTS) as Grade[]);

/** The part of a rubric that says what each verdict means. */
export function verdictGuide(meanings: Record<string, string>): string {
  return Object.entries(meanings)
    .map(([verdict, meaning]) => `- ${verdict}: ${meaning}`)
    .join("\n");
}

interface Verdict<Word = string> {
  number: number;
  reason: string;
  verdict: Word;
}

/** Keys are in the order in which a model should write them. */
export function verdictSchema<Word extends string>(verdict: z.ZodType<Word>): z.ZodType<Verdict<Word>> {
  return z.object({ number: numberSchema, reason: z.string(), verdict });
}

export function verdictListSchema<Word extends string>(
  verdict: z.ZodType<Word>,
): z.ZodType<{ verdicts: Verdict<Word>[] }> {
  return z.object({ verdicts: z.array(verdictSchema(verdict)) });
}

export const gradedListSchema = verdictListSchema<Grade>(gradeSchema);

export function weighGrade({ verdict }: { verdict: Grade }): Pick<JudgedItem, "value"> {
  return { value: GRADE_WEIGHTS[verdict] };
}

type ItemKind = Extract<ScoreDetails, { kind: "items" }>["of"];

interface ItemList<Entry> {
  /** What the rubric calls one item. */
  noun: string;
  items: Pick<JudgedItem, "text" | "start" | "end">[];
  weigh(entry: NoInfer<Entry>): Pick<JudgedItem, "value"> & Partial<JudgedItem>;
}

export interface ListPlan<Entry> extends ItemList<Entry> {
  system?: string;
  rubric: string;
  layout: Layout;
  reply: z.ZodType<{ verdicts: Entry[] }>;
  bounds?: Bounds;
  conclude(items: JudgedItem[]): Measurement;
}

/** Asks for one verdict on each numbered item. */
export function inquireOfEach<Entry extends Verdict>(plan: ListPlan<Entry>): Inquiry | Measurement {
  const { items, noun } = plan;
  if (items.length > LIMITS.judgedItems) {
    const reason = `There are ${counted(items.length, noun)} to judge, and the limit is ${LIMITS.judgedItems}.`;
    return errored("too_much_to_judge", reason);
  }
  return inquire({
    ...plan,
    bounds: { ...plan.bounds, ...boundsOfList("verdicts", items.length) },
    reminder: `Give exactly ${counted(items.length, "verdict")}: one for each numbered ${noun}.`,
    read({ verdicts }) {
      const judged = judgeItems(plan, verdicts);
      return Array.isArray(judged) ? plan.conclude(judged) : judged;
    },
  });
}

export function boundsOfList(key: string, length: number): Bounds {
  return {
    [key]: { minItems: length, maxItems: length },
    [`${key}.number`]: { enum: Array.from({ length }, (_, index) => index + 1) },
  };
}

/** Code does the counting, and any other number of verdicts is unreadable. */
export function judgeItems<Entry extends Verdict>(
  list: ItemList<Entry>,
  verdicts: Entry[],
): JudgedItem[] | Unmeasurable {
  const { items, noun } = list;
  if (verdicts.length !== items.length) {
    return unreadable(`The reply has ${counted(verdicts.length, "verdict")} for ${counted(items.length, noun)}.`);
  }
  const byNumber = new Map(verdicts.map((entry) => [entry.number, entry]));
  const judged: JudgedItem[] = [];
  for (const [index, item] of items.entries()) {
    const entry = byNumber.get(index + 1);
    if (!entry) return unreadable(`The reply has no verdict on ${noun} ${index + 1}.`);
    judged.push({ ...item, verdict: entry.verdict, reason: entry.reason, ...list.weigh(entry) });
  }
  return judged;
}

export function textsOf(items: { text: string }[]): string[] {
  return items.map((item) => item.text);
}

export function unplaced(texts: string[]): { text: string }[] {
  return texts.map((text) => ({ text }));
}

/** The mean of the items that count, of which there must be one. The reason names the worst. */
export function meanOf(items: JudgedItem[], of: ItemKind, bestMeans: string): Measurement {
  const values = items.flatMap((item) => item.value ?? []);
  const lowest = Math.min(...values);
  const worst = items.find((item) => item.value === lowest && lowest < 1);
  const summary = `${values.filter((value) => value === 1).length} of ${values.length} ${bestMeans}.`;
  return measured(
    values.reduce((sum, value) => sum + value, 0) / values.length,
    worst ? `${summary} Worst: ${quoted(worst.text)} ${worst.reason}` : summary,
    { kind: "items", of, items },
  );
}

/** The result holds the passages whole, so a score keeps only enough of each to know it by. */
export function passageItems({ passages }: Material): { text: string }[] {
  return unplaced(passages.map(excerpt));
}
