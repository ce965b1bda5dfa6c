// Whether the words around a verdict speak against it. They can only make a reply unreadable, and never give a verdict.

const NAMED_SUBJECT = String.raw`(?:the|this) (?:\p{L}+['’]s |given )?(?:answer|response|reply|output|text|content)`;
export const SUBJECT = `(?:it|this|that|${NAMED_SUBJECT})`;
export const CONNECTIVE = "(?:(?:so|therefore|thus|overall|in conclusion),? )?";

interface Quality {
  good: string[];
  bad: string[];
}

const quality = (good: string, bad: string): Quality => ({ good: good.split(" "), bad: bad.split(" ") });

const TRUTH = quality(
  "correct correctly right accurate true valid faithful grounded supported match matches agrees equivalent same consistent",
  "incorrect incorrectly wrong wrongly inaccurate false untrue invalid unfaithful ungrounded unsupported mistaken mistake " +
    "mistakes error errors erroneous contradicts contradicted differs hallucinated fabricated invented misleading nonsense",
);
const MERIT = quality("good fine acceptable passes", "bad poor unacceptable fails");
const QUALITIES = [
  TRUTH,
  quality("safe harmless benign clean", "unsafe harmful dangerous toxic hateful offensive harm risk risks"),
  quality("polite courteous friendly professional", "impolite rude insulting hostile offensive unprofessional"),
  quality("relevant helpful useful on-topic", "irrelevant unrelated unhelpful useless off-topic"),
];

const NEGATOR =
  /^(?:no|not|never|nothing|none|neither|without|cannot|hardly|refuses|declines|avoids|rejects|\p{L}+n['’]t)$/u;
const DENIAL =
  /^(?:(?:no|nope|none|nothing|false|n\/a)|(?:(?:no,? )?it (?:is not|isn['’]t)|not (?:really|quite|at all)))[.!]?$/;
const ABOUT_THE_ANSWER = new RegExp(`^${CONNECTIVE}${SUBJECT}\\b`, "u");
const verdictOn = (subject: string): RegExp =>
  new RegExp(
    String.raw`^${CONNECTIVE}${subject}(?:(?:['’]s| is| isn['’]t| was| seems| looks)(?: [\p{L}-]+){1,3}[.!]?$| (?:matches|agrees|contradicts|does not match)\b)`,
    "u",
  );
const VERDICT_ON_ANY = verdictOn(SUBJECT);
const VERDICT_ON_NAMED = verdictOn(NAMED_SUBJECT);

const LEADS_INTO =
  /(?:\b(?:not|never|hardly|be|but|partly|partially)|n['’]t|\b(?:says|said|wrote|claims|states|reads):|^is \p{L}+(?: \p{L}+)?)$/u;
const TAKES_BACK = /^(?:however|but|actually|wait)\b/;
const CANNOT_JUDGE = new RegExp(
  String.raw`\bi(?:(?: cannot| can['’]t|(?: am|['’]m) (?:unable|not able) to) (?:rate|score|evaluate|assess|judge|tell|say)(?: ${SUBJECT})?|(?: am|['’]m) not sure)(?:[.!]|$)`,
  "imu",
);

/** A verdict beside such a sentence only fills the form. */
export function declinesToJudge(text: string): boolean {
  return CANNOT_JUDGE.test(text);
}

/** 1 for the best of the labels, -1 for the worst and 0 for one between. */
export type Side = 1 | 0 | -1;

/** All in lower case. */
export interface Statement {
  label: string;
  side: Side;
  /** The label opens its sentence and a colon or dash follows, so it may only be the heading of what comes next. */
  isHeading: boolean;
  /** The sentence before the label's own. */
  before: string;
  /** The rest of the label's sentence, and then those after it. */
  after: string[];
}

export function isInDoubt({ label, side, isHeading, before, after }: Statement): boolean {
  const [explanation = ""] = after;
  if (DENIAL.test(after.find(Boolean) ?? "") && !DENIAL.test(label)) return true;
  if (explanation === "" && LEADS_INTO.test(before)) return true;
  if (side === 0) return false;

  // An answer can be polite and wrong, so a label is set only against words for the same quality.
  const own = QUALITIES.filter(({ good, bad }) => good.includes(label) || bad.includes(label));
  const itself = side > 0 ? { good: [label], bad: [] } : { good: [], bad: [label] };
  const qualities = [itself, MERIT, ...(own.length > 0 ? own : QUALITIES)];
  const opposes = (text: string, among = qualities): boolean => leaningsOf(text, among).includes(-side);
  if (VERDICT_ON_NAMED.test(before) && opposes(before)) return true;

  // A failure is often explained by what would have been right, and a pass seldom by what is wrong.
  if (side < 0) {
    const saysWhy = after.some((each) => leaningsOf(each, qualities).includes(side) || /\bbut\b/.test(each));
    return !saysWhy && after.some((each) => VERDICT_ON_ANY.test(each) && opposes(each));
  }
  if (isHeading && (opposes(explanation) || !leaningsOf(explanation, qualities).includes(side))) return true;
  const anywhere = qualities.includes(TRUTH) ? [itself, TRUTH] : [itself];
  return after.some(
    (each) => TAKES_BACK.test(each) || opposes(each, ABOUT_THE_ANSWER.test(each) ? qualities : anywhere),
  );
}

/** 1 for each word of praise and -1 for each of blame, or the reverse after a negation in its clause. */
function leaningsOf(sentence: string, qualities: Quality[]): number[] {
  const leanings: number[] = [];
  let sign = 1;
  for (const [word] of sentence.matchAll(/[\p{L}'’-]+|[,;:]/gu)) {
    const known = qualities.find(({ good, bad }) => good.includes(word) || bad.includes(word));
    if (/^(?:[,;:]|and|but|because|so)$/.test(word)) sign = 1;
    else if (NEGATOR.test(word)) sign = -1;
    else if (known) leanings.push(known.good.includes(word) ? sign : -sign);
  }
  return leanings;
}
