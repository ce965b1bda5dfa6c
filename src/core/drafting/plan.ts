import type { DraftingForecast, DraftingSource, SourceDocument } from "../contracts/drafting.ts";
import { invalid, tooLarge } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { counted, formatCount } from "../text.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { spread } from "./spread.ts";

/** A draft that fails a check is tried again, on another passage where there is one. */
export const TRIES = 3;

/** One case to draft. */
export interface Assignment {
  answerable: boolean;
  /** At least one, and one for each try at most. */
  passages: Passage[];
}

export interface DraftingPlan {
  assignments: Assignment[];
  passages: Passage[];
  forecast: DraftingForecast;
}

export function planDrafting({ documents, count, unanswerable_share }: DraftingSource): DraftingPlan {
  assertUsable(documents);
  const unanswerableOf = (cases: number): number => Math.round(cases * unanswerable_share);
  const passages = passagesOf(documents, Math.max(count - unanswerableOf(count), unanswerableOf(count)));
  if (passages.length === 0) throw invalid("no_text", "The documents hold no text to draft from.");

  // Too little text makes both kinds fewer, so that their shares hold.
  let cases = count;
  while (Math.max(cases - unanswerableOf(cases), unanswerableOf(cases)) > passages.length) cases -= 1;
  const unanswerable = unanswerableOf(cases);
  const assign = (wanted: number, answerable: boolean): Assignment[] =>
    spread(passages, wanted).map((stretch) => ({ answerable, passages: stretch.slice(0, TRIES) }));
  const assignments = [...assign(cases - unanswerable, true), ...assign(unanswerable, false)];

  // An unanswerable question takes a second call, which checks it against the other documents.
  const calls = cases + unanswerable;
  const warnings = coverageWarnings(documents, passages, assignments);
  if (cases < count)
    warnings.push(
      `The documents are too short for ${formatCount(count)} different cases, so this drafts ${formatCount(cases)}.`,
    );
  return { assignments, passages, forecast: { cases, unanswerable, calls, most_calls: calls * TRIES, warnings } };
}

function assertUsable(documents: SourceDocument[]): void {
  const length = documents.reduce((sum, { text }) => sum + text.length, 0);
  if (length > LIMITS.draftingCharacters) {
    const sizes = `${formatCount(length)} characters, and the limit is ${formatCount(LIMITS.draftingCharacters)}`;
    throw tooLarge("too_much_text", `The documents have ${sizes}. Draft from some of them at a time.`);
  }
  const [name] = [...Map.groupBy(documents, ({ name }) => name)].find(([, same]) => same.length > 1) ?? [];
  if (name) throw invalid("duplicate_document", `Two documents are named "${name}". Give each its own name.`);
}

function coverageWarnings(documents: SourceDocument[], passages: Passage[], assignments: Assignment[]): string[] {
  const withText = new Set(passages.map(({ document }) => document));
  const empty = documents.map(({ name }) => name).filter((name) => !withText.has(name));
  const unused = withText.size - new Set(assignments.map((each) => each.passages[0]?.document)).size;
  const warnings: string[] = [];
  if (empty.length > 0) warnings.push(`Left out, with no text of its own to draft from: ${someOf(empty, 5)}.`);
  if (unused > 0)
    warnings.push(
      `No case comes from ${counted(unused, "document")} of ${withText.size}. Ask for more cases to cover them all.`,
    );
  return warnings;
}

/** "faq.md, terms.pdf and 3 more". */
export function someOf(names: string[], shown: number): string {
  const rest = names.length - shown;
  return names.slice(0, shown).join(", ") + (rest > 0 ? ` and ${formatCount(rest)} more` : "");
}

export function describeForecast({ cases, unanswerable, calls, most_calls }: DraftingForecast): string {
  const open = unanswerable > 0 ? `, ${formatCount(unanswerable)} of them unanswerable,` : "";
  return `Drafting ${counted(cases, "case")}${open} takes ${counted(calls, "call")} to the judge, and up to ${formatCount(most_calls)} if drafts fail their checks.`;
}
