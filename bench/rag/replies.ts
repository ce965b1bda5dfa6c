import { type Claim, sentencesAbout } from "./cases.ts";

const REASON = "The passages were compared with this, word for word and in meaning.";

/** The same verdicts for every tool, with the same reason wherever one is asked for. The schema tells who is asking. */
export function replyTo(prompt: string, schema: string): object {
  const { passages, answer, expected, useful } = sentencesAbout(/\bK\d{4,}\b/.exec(prompt)?.[0] ?? "");
  const asks = (word: string): boolean => schema.includes(`"${word}"`);
  const texts = answer.map(({ text }) => text);
  const reason = REASON;
  const yesOrNo = (holds: unknown): string => (holds ? "yes" : "no");

  if (asks("Truths")) return { truths: passages.flat() };
  if (asks("Claims")) return { claims: texts };
  if (asks("FaithfulnessVerdict")) {
    return { verdicts: answer.map(({ quote }) => ({ verdict: yesOrNo(quote), reason: quote ? null : reason })) };
  }
  if (asks("ContextualRecallVerdict")) {
    return { verdicts: expected.map(({ quote }) => ({ verdict: yesOrNo(quote), reason })) };
  }
  if (asks("ContextualPrecisionVerdict")) {
    return { verdicts: useful.map((isUseful) => ({ verdict: yesOrNo(isUseful), reason })) };
  }

  const restated = (claims: Claim[], key: string): object[] =>
    claims.map(({ text, quote }) => ({ statement: text, reason, [key]: quote ? 1 : 0 }));
  if (asks("StatementGeneratorOutput")) return { statements: texts };
  if (asks("NLIStatementOutput")) return { statements: restated(answer, "verdict") };
  if (asks("ContextRecallOutput")) return { classifications: restated(expected, "attributed") };
  if (asks("ContextPrecisionOutput")) {
    return { reason, verdict: Number(useful[passages.findIndex(([first = ""]) => prompt.includes(first))]) };
  }

  const supportOf = (claims: Claim[]): object[] =>
    claims.map(({ quote }, index) => ({
      number: index + 1,
      quotes: quote ? [quote] : [],
      reason,
      verdict: quote ? "supported" : "unsupported",
    }));
  if (asks("no_claim")) return { verdicts: supportOf(answer) };
  if (!asks("irrelevant")) throw new Error(`The stand-in has no reply for this schema: ${schema}`);
  return {
    sentences: supportOf(expected),
    passages: useful.map((isUseful, index) => ({
      number: index + 1,
      reason,
      verdict: isUseful ? "relevant" : "irrelevant",
    })),
  };
}
