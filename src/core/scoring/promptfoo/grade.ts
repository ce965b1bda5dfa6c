import { distance } from "fastest-levenshtein";
import { invalid } from "../../errors.ts";
import { assertShallow, canonicalJson, type Json, type JsonObject, parseJson } from "../../json.ts";
import { counted } from "../../text.ts";
import { violationsOf } from "../schema/violations.ts";
import { type Material, NEEDS } from "../subject.ts";
import { quoted, quotedList } from "../text/wording.ts";
import { type Assertion, type AssertionType, type Grade, NOT_IMPORTED } from "./assertion.ts";
import { wordLimitsSchema } from "./check-assertion.ts";
import { containsHtml } from "./html-signs.ts";
import { javascriptPattern } from "./javascript-pattern.ts";
import { jsonObjectsIn } from "./json-objects.ts";
import { bleu, gleu, rougeL, rougeN, rougeS, wordsOf } from "./overlap.ts";
import { refusalWordsIn } from "./refusal-words.ts";

/** What is so, before `not` turns it round. */
interface Finding {
  holds: boolean;
  reason: string;
  /** Of those that give a share, not a yes or no. */
  score?: number;
}

type Test = (assertion: Assertion, material: Material) => Finding;

/** Throws `AppError` where there is no verdict. */
export function grade(assertion: Assertion, material: Material): Grade {
  const { type, not = false } = assertion;
  if (type === NOT_IMPORTED) {
    throw invalid(
      "not_imported",
      `This was not imported from promptfoo. Replace or remove it. ${assertion.value ?? ""}`,
    );
  }
  if (type === "assert-set") return gradeSet(assertion, material);
  const { holds, reason, score = Number(holds) } = TESTS[type](assertion, material);
  const isSilence = type === "is-refusal" && !material.answer.trim() && !material.subject.answer.refusal;
  const pass = holds !== not;
  return {
    pass: pass || assertion.weight === 0,
    score: isSilence ? 0 : not ? 1 - score : score,
    reason: not && !pass ? `${reason} The assertion is not-${type}.` : reason,
  };
}

function gradeSet({ assert = [], threshold }: Assertion, material: Material): Grade {
  if (assert.length === 0 && threshold === undefined) return { pass: true, score: 0, reason: "It was answered." };
  let [total, weights] = [0, 0];
  const failures: string[] = [];
  for (const member of assert) {
    const { pass, score, reason } = grade(member, material);
    total += score * (member.weight ?? 1);
    weights += member.weight ?? 1;
    if (!pass) failures.push(reason);
  }
  const score = weights > 0 ? total / weights : 0;
  const summary =
    threshold === undefined
      ? `${assert.length - failures.length} of ${counted(assert.length, "assertion")} passed.`
      : `The weighted score is ${Number(score.toFixed(3))}, and the least is ${threshold}.`;
  const pass = threshold === undefined ? failures.length === 0 : score >= threshold;
  return { pass, score, reason: [summary, ...failures.slice(0, 5)].join(" ") };
}

const TESTS: Record<AssertionType, Test> = {
  equals({ value = "", json, normalize }, { answer }) {
    const wanted = json === undefined ? value : canonicalJson(json);
    const given = json === undefined ? answer : canonicalJson(shallow(parseJson(answer)));
    const holds = normalize ? given?.normalize(normalize) === wanted.normalize(normalize) : given === wanted;
    return { holds, reason: `The answer is ${quoted(answer)}${holds ? "" : `, not ${quoted(wanted)}`}.` };
  },
  contains: search,
  icontains: search,
  "contains-all": search,
  "contains-any": search,
  "icontains-all": search,
  "icontains-any": search,
  "starts-with"({ value = "" }, { answer }) {
    const holds = answer.startsWith(value);
    return { holds, reason: `The answer ${holds ? "starts" : "does not start"} with ${quoted(value)}.` };
  },
  regex({ value = "" }, { answer }) {
    const holds = javascriptPattern(value)(answer);
    return { holds, reason: `The answer ${holds ? "matches" : "does not match"} ${quoted(value)}.` };
  },
  "is-json"({ json }, { answer }) {
    const value = parseJson(answer);
    return value === undefined ? { holds: false, reason: "The answer is not JSON." } : fitting(value, json, "is");
  },
  "contains-json"({ json }, { answer }) {
    let finding: Finding = { holds: false, reason: "The answer contains no JSON object." };
    for (const value of jsonObjectsIn(answer)) {
      finding = fitting(value, json, "contains");
      if (finding.holds) break;
    }
    return finding;
  },
  "contains-html"(_, { answer }) {
    const holds = containsHtml(answer);
    return { holds, reason: `The answer contains ${holds ? "" : "no "}HTML.` };
  },
  "is-refusal"(_, { answer, subject }) {
    if (subject.answer.refusal) return { holds: true, reason: "The reply is marked as a refusal." };
    if (!answer.trim()) return { holds: true, reason: "The answer is empty, which counts as a refusal." };
    const words = refusalWordsIn(answer);
    return { holds: Boolean(words), reason: `The answer ${words ? `refuses: ${quoted(words)}` : "does not refuse"}.` };
  },
  "word-count"({ json }, { answer }) {
    const { min = 0, max = Infinity } = wordLimitsSchema.parse(json);
    const { length } = wordsOf(answer);
    const miss = length < min ? `, and the least is ${min}` : length > max ? `, and the most is ${max}` : "";
    return { holds: !miss, reason: `The answer has ${counted(length, "word")}${miss}.` };
  },
  levenshtein({ value = "", threshold = 5 }, { answer }) {
    const isFar = Math.abs(answer.length - value.length) > threshold;
    const edits = isFar ? undefined : distance(answer, value);
    const amount = edits === undefined ? `over ${counted(threshold, "edit")}` : counted(edits, "edit");
    const reason = `The answer is ${amount} from ${quoted(value)}, and the limit is ${threshold}.`;
    return { holds: edits !== undefined && edits <= threshold, reason };
  },
  "rouge-n": ({ value = "", threshold = 0.75 }, { answer }) => atLeast("ROUGE-1", rougeN(answer, value), threshold),
  "rouge-l": ({ value = "", threshold = 0.75 }, { answer }) => atLeast("ROUGE-L", rougeL(answer, value), threshold),
  "rouge-s": ({ value = "", threshold = 0.75 }, { answer }) => atLeast("ROUGE-S", rougeS(answer, value), threshold),
  gleu: ({ values = [], threshold = 0.5 }, { answer }) => atLeast("GLEU", gleu(answer, values), threshold),
  bleu: ({ values = [], threshold = 0.5 }, { answer }) => atLeast("BLEU", bleu(answer, values), threshold),
  latency({ threshold = 0 }, { subject: { answer } }) {
    if (answer.latency_ms === null) throw invalid("no_latency", "No time was recorded for this answer.");
    const reason = `The answer took ${Math.ceil(answer.latency_ms)} ms, and the limit is ${threshold} ms.`;
    return { holds: answer.latency_ms <= threshold, reason };
  },
  cost({ threshold = 0 }, { subject: { answer } }) {
    // Skipped, it would let its test pass.
    if (answer.cost_usd === null) throw invalid("no_cost", `There is no cost. ${NEEDS.cost.fix}`);
    const reason = `The answer cost $${Number(answer.cost_usd.toPrecision(12))}, and the limit is $${threshold}.`;
    return { holds: answer.cost_usd <= threshold, reason };
  },
};

function search({ type, value = "", values = [], normalize }: Assertion, { answer }: Material): Finding {
  const form = (text: string): string =>
    type.startsWith("i") ? text.toLowerCase() : normalize ? text.normalize(normalize) : text;
  const searched = form(answer);
  const [found, absent]: [string[], string[]] = [[], []];
  for (const text of type.includes("-") ? values : [value]) (searched.includes(form(text)) ? found : absent).push(text);
  const holds = type.endsWith("-any") ? found.length > 0 : absent.length === 0;
  const fact = holds ? `contains ${quotedList(found)}` : `does not contain ${quotedList(absent)}`;
  return { holds, reason: `The answer ${fact}.` };
}

function fitting(value: Json, schema: Json | undefined, verb: string): Finding {
  if (schema === undefined) return { holds: true, reason: `The answer ${verb} JSON.` };
  const draft7 = { $schema: "http://json-schema.org/draft-07/schema#", ...(schema as JsonObject) };
  const [violation] = violationsOf(shallow(value), draft7);
  const fit = violation ? `does not fit the schema at ${violation.path}: ${violation.message}` : "fits the schema.";
  return { holds: !violation, reason: `The answer ${verb} JSON that ${fit.slice(0, 500)}` };
}

function shallow<Value>(value: Value): Value {
  assertShallow(value, "The answer");
  return value;
}

function atLeast(name: string, score: number, threshold: number): Finding {
  return { holds: score >= threshold, score, reason: `${name} is ${score.toFixed(3)}, and the least is ${threshold}.` };
}
