import { diffArrays } from "diff";
import type { ToolCall } from "../contracts/case.ts";
import type { CalledTool, ExpectedTool } from "../contracts/score-details.ts";
import { argumentsKey } from "./tool-arguments.ts";

export interface MatchRules {
  mode: "unordered" | "ordered" | "exact";
  forbidden_tools?: string[];
  check_arguments: boolean;
  literal?: boolean;
}

type Pairing = "matched" | "out_of_order" | "wrong_arguments";

interface Call {
  name: string;
  /** Canonical JSON, or `null` where they are not known or not checked. */
  arguments: string | null;
  pairing?: Pairing;
}

/** Pairs each expected call with at most one actual call, and says what became of each on both sides. */
export function matchTools(
  expectedCalls: ToolCall[],
  actualCalls: ToolCall[],
  rules: MatchRules,
): { expected: ExpectedTool[]; called: CalledTool[] } {
  const expected = expectedCalls.map((call) => toCall(call, rules));
  const called = actualCalls.map((call) => toCall(call, rules));
  const pairRest = (pairing: Pairing, fits: (wanted: Call, made: Call) => boolean): void => {
    for (const wanted of expected.filter((call) => !call.pairing)) {
      const made = called.find((call) => !call.pairing && call.name === wanted.name && fits(wanted, call));
      if (made) wanted.pairing = made.pairing = pairing;
    }
  };

  if (rules.mode !== "unordered") pairInOrder(expected, called);
  const rest = rules.mode === "unordered" ? "matched" : "out_of_order";
  // The choosiest go first, so that a call that would take any partner does not take another's only one.
  pairRest(rest, (wanted, made) => wanted.arguments !== null && wanted.arguments === made.arguments);
  pairRest(rest, (wanted, made) => wanted.arguments !== null && made.arguments === null);
  pairRest(rest, (wanted) => wanted.arguments === null);
  pairRest("wrong_arguments", () => true);

  return {
    expected: expected.map(({ name, pairing }) => ({
      name,
      outcome: pairing === "matched" ? "called" : (pairing ?? "missing"),
    })),
    called: called.map(({ name, pairing }) => ({
      name,
      outcome: rules.forbidden_tools?.includes(name)
        ? "forbidden"
        : pairing === "matched"
          ? "expected"
          : (pairing ?? "unexpected"),
    })),
  };
}

function toCall({ name, arguments: given }: ToolCall, rules: MatchRules): Call {
  return { name, arguments: rules.check_arguments ? argumentsKey(given, rules.literal) : null };
}

/** What a shortest edit leaves in place is a longest common subsequence. */
function pairInOrder(expected: Call[], called: Call[]): void {
  const comparator = (a: Call, b: Call): boolean =>
    a.name === b.name && (a.arguments === null || b.arguments === null || a.arguments === b.arguments);
  let expectedAt = 0;
  let calledAt = 0;
  for (const { added, removed, count } of diffArrays(expected, called, { comparator })) {
    if (!added && !removed) {
      const kept = [...expected.slice(expectedAt, expectedAt + count), ...called.slice(calledAt, calledAt + count)];
      for (const call of kept) call.pairing = "matched";
    }
    if (!added) expectedAt += count;
    if (!removed) calledAt += count;
  }
}
