import type { Case, ExpectedField } from "../../contracts/case.ts";
import { expectedAnswers } from "../expected-answers.ts";
import { errored, type Measurement } from "../metric.ts";
import type { Subject } from "../subject.ts";

type Conversation = Omit<Case, "id" | "content_hash">;

/** The case as far as one turn, from 1, with what is expected of that turn. The last inherits what the case expects. */
export function caseOfTurn<Item extends Conversation>(item: Item, turn: number): Item {
  const { turns = [], turn_expectations } = item;
  const own = turn_expectations?.[turn - 1] ?? {};
  const listed = expectedAnswers(item.expected_output ?? "", turns.length);
  const fromList = listed.length > 1 ? listed[turn - 1] : undefined;
  const inherited = turn === turns.length ? item : undefined;
  const ofCase = fromList ? (fromList.length > 1 ? JSON.stringify(fromList) : fromList[0]) : inherited?.expected_output;
  const expected_output = own.expected_output ?? ofCase;
  return {
    ...item,
    input: turns[turn - 1] ?? "",
    turns: turns.slice(0, turn),
    expected_output,
    // Said of the turn, a list is a choice of answers however many turns there are.
    turn_expectations: turns.slice(0, turn).map((_, index) => (index === turn - 1 ? { expected_output } : {})),
    expected_tools: own.expected_tools,
    expected_sources: own.expected_sources ?? inherited?.expected_sources,
  };
}

/** One turn's answer. With `context`, as a judge wants it, the turns before it stay. */
export function subjectOfTurn(subject: Subject, turn: number, { context = false } = {}): Subject {
  const transcript = subject.transcript?.slice(0, 2 * turn) ?? [];
  const said = transcript[2 * turn - 1];
  if (!said) throw new Error(`The conversation has no answer to turn ${turn}.`);
  const { turns, ...whole } = subject.answer;
  const unknown = { retrieval_context: null, source_ids: null, tool_calls: null, latency_ms: null, cost_usd: null };
  const item = caseOfTurn(subject.case, turn);
  return {
    case: context ? item : { ...item, turns: undefined, turn_expectations: undefined },
    answer: { ...whole, ...(turns?.[turn - 1] ?? unknown), actual_output: said.content },
    transcript: context ? transcript : null,
  };
}

/** Measures each turn that expects `field` of its own, and the whole conversation if the case does. The worst counts. */
export function overTurns(
  subject: Subject,
  field: ExpectedField,
  measure: (part: Subject) => Measurement,
): Measurement {
  const ofTurns = (subject.case.turn_expectations ?? []).flatMap((own, index) => {
    if (own[field] === undefined) return [];
    // A log has them only for the whole conversation.
    if (!subject.answer.turns?.[index]) {
      return errored("check_lacks_input", `Turn ${index + 1}: It has ${field}, and what it did was not recorded.`);
    }
    const measurement = measure(subjectOfTurn(subject, index + 1));
    return { ...measurement, reason: `Turn ${index + 1}: ${measurement.reason}` };
  });
  const all = ofTurns.length > 0 && subject.case[field] === undefined ? ofTurns : [...ofTurns, measure(subject)];
  const rank = (each: Measurement): number =>
    each.kind === "measured" ? each.value : each.kind === "errored" ? -1 : 2;
  return all.reduce((one, other) => (rank(other) < rank(one) ? other : one));
}
