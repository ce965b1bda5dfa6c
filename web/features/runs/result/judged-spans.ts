import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import type { JudgedItem } from "../../../../src/core/contracts/score-details.ts";
import { detailsOf } from "../../../components/results/score-details.tsx";
import { type Span, spansOf } from "../../../text/marks.ts";

function claimsOf({ scores }: ResultDetail): JudgedItem[] {
  return Object.values(scores)
    .map(detailsOf)
    .flatMap((details) => (details?.kind === "items" && details.of === "claims" ? details.items : []));
}

/** The parts of the answer that a judge found no support for. */
export function unsupportedSpans(result: ResultDetail): Span[] {
  const answer = result.actual_output ?? "";
  return claimsOf(result)
    .filter(({ value }) => value !== null && value < 1)
    .flatMap(({ text, start, end }) =>
      // Positions are in the extracted answer when there is one.
      start === undefined || end === undefined || result.extracted ? spansOf(answer, [text]) : [{ start, end }],
    );
}

/** What a judge quoted from one passage as evidence. */
export function quotedSpans(result: ResultDetail, passage: number): Span[] {
  const quotes = claimsOf(result).flatMap(({ quotes = [] }) => quotes.filter((quote) => quote.passage === passage));
  return spansOf(
    result.retrieval_context[passage] ?? "",
    quotes.map(({ text }) => text),
  );
}
