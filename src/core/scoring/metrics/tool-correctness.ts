import * as z from "zod";
import type { CalledTool, ExpectedTool } from "../../contracts/score-details.ts";
import { LIMITS } from "../../limits.ts";
import { overTurns } from "../checks/turns.ts";
import { textListSchema } from "../config-fields.ts";
import { hasExpected } from "../expected-answers.ts";
import { defineMetric, errored, type Measurement, measured } from "../metric.ts";
import type { Subject } from "../subject.ts";
import { literalSchema } from "../text/settings.ts";
import { quoted, quotedList } from "../text/wording.ts";
import { readExpectedCall } from "../tool-arguments.ts";
import { type MatchRules, matchTools } from "../tool-matching.ts";

const PROBLEMS = {
  missing: "Not called",
  wrong_arguments: "Called with other arguments",
  out_of_order: "Called out of order",
  unexpected: "Not expected",
  forbidden: "Forbidden",
} as const;

export const toolCorrectness = defineMetric({
  name: "Tool correctness",
  description: "The share of the expected tools that were called.",
  category: "agent",
  version: 1,
  threshold: 1,
  needs: ["tools_called", "expected_tools"],
  needsFor: ({ config }) => (config.forbidden_tools?.length ? ["tools_called"] : ["tools_called", "expected_tools"]),
  alsoReads: ["expected_tools"],
  ignoresText: true,
  config: z.object({
    mode: z.enum(["unordered", "ordered", "exact"]).default("unordered").meta({
      title: "Mode",
      description: "ordered counts the calls made in the expected order; exact wants those calls and no others.",
    }),
    forbidden_tools: textListSchema(200).optional().meta({
      title: "Forbidden tools",
      description: "A call to any of these scores 0.",
    }),
    check_arguments: z.boolean().default(true).meta({
      title: "Check arguments",
      description: "Where the expected call and the actual one both have arguments, they must be equal.",
    }),
    literal: literalSchema,
  }),
  evaluate({ toolCalls, subject }, { config }) {
    // A forbidden call counts in any turn, also in one that expects nothing.
    const forbidden = toolCalls.filter(({ name }) => config.forbidden_tools?.includes(name));
    if (forbidden.length > 0 && !subject.case.expected_tools) {
      return measured(0, `Forbidden: ${quotedList(forbidden.map(({ name }) => name))}.`);
    }
    if (!hasExpected(subject.case, "expected_tools")) return measured(1, "No forbidden tool was called.");
    return overTurns(subject, "expected_tools", (part) => compare(part, config));
  },
});

function compare(subject: Subject, config: MatchRules): Measurement {
  const toolCalls = subject.answer.tool_calls ?? [];
  const wanted = (subject.case.expected_tools ?? []).map(readExpectedCall);
  const unclear = config.check_arguments && wanted.find(({ unknown }) => unknown.length > 0);
  if (unclear) {
    const problem = `The expected tool ${quoted(unclear.name)} has a key that is not known: ${quotedList(unclear.unknown)}.`;
    return errored("unknown_tool_key", `${problem} Put its arguments under "arguments", and remove other keys.`);
  }
  if (Math.max(wanted.length, toolCalls.length) > LIMITS.comparedToolCalls) {
    return errored("too_many_tool_calls", `At most ${LIMITS.comparedToolCalls} tool calls can be compared.`);
  }
  const { expected, called } = matchTools(wanted, toolCalls, config);
  const matched = expected.filter((tool) => tool.outcome === "called").length;
  const wantsNoOthers = config.mode === "exact" || wanted.length === 0;
  const intruders = called.filter(
    ({ outcome }) => outcome === "forbidden" || (wantsNoOthers && outcome === "unexpected"),
  );
  const share = wanted.length === 0 ? 1 : matched / wanted.length;
  const value = intruders.length > 0 || (config.mode === "exact" && share < 1) ? 0 : share;
  const summary =
    wanted.length === 0 ? "No tool was expected." : `Expected calls made: ${matched} of ${wanted.length}.`;
  const unchecked = [...new Set(wanted.flatMap((call) => [...call.unchecked, ...call.unknown]))];
  const remarks = unchecked.length > 0 ? [`Keys that are not checked: ${quotedList(unchecked)}.`] : [];
  return measured(value, [summary, ...describe([...expected, ...intruders]), ...remarks].join(" "), {
    kind: "tools",
    expected,
    called,
  });
}

function describe(tools: (ExpectedTool | CalledTool)[]): string[] {
  return Object.entries(PROBLEMS).flatMap(([outcome, words]) => {
    const names = tools.filter((tool) => tool.outcome === outcome).map((tool) => tool.name);
    return names.length > 0 ? [`${words}: ${quotedList(names)}.`] : [];
  });
}
