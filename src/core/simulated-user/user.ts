import type { Case, SimulatedUser } from "../contracts/case.ts";
import type { ConnectorDefinition } from "../contracts/connector.ts";
import { columnKey } from "../datasets/columns/columns.ts";
import { invalid } from "../errors.ts";
import { asText } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { connectorVariables } from "../request/uses.ts";
import { shortened } from "../text.ts";

export const SIMULATOR_FAILED = "simulator_failed";
const DEFAULT_MAX_TURNS = 6;

type ColumnName = "goal" | "persona" | "max_turns";

/** However it is spelled: `max_turns`, `Max turns` or `maxTurns`. */
export function isColumn(name: string, wanted: ColumnName): boolean {
  return columnKey(name).replaceAll("_", "") === wanted.replaceAll("_", "");
}

/** A connector that sends the goal itself, or takes no message, leaves a user nothing to do. */
export function maySimulate(connector: ConnectorDefinition, columns: { name: string }[]): boolean {
  const { uses_input, variables } = connectorVariables(connector);
  const isGoal = (name: string): boolean => isColumn(name, "goal");
  return uses_input && !variables.some(isGoal) && columns.some(({ name }) => isGoal(name));
}

function cellOf({ variables }: Case, wanted: ColumnName): string {
  const name = Object.keys(variables).find((each) => isColumn(each, wanted));
  return name === undefined ? "" : asText(variables[name] ?? "").trim();
}

/**
 * A case as a run takes it. The three columns stay variables, so that it keeps its hash and evaluators can name them.
 * Beside an input, a goal may be no more than a variable, so there it takes `max_turns` to ask for a simulated user.
 */
export function withSimulatedUser(item: Case): Case {
  const goal = item.turns ? "" : cellOf(item, "goal");
  const opening = asText(item.input ?? "").trim() || null;
  const turns = cellOf(item, "max_turns");
  if (goal === "" || (opening !== null && turns === "")) return item;
  const max_turns = turns === "" ? DEFAULT_MAX_TURNS : Number(turns);
  if (!Number.isInteger(max_turns) || max_turns < 1 || max_turns > LIMITS.turns) {
    const problem = `max_turns is "${shortened(turns)}". Give a whole number from 1 to ${LIMITS.turns}.`;
    throw invalid("invalid_max_turns", `In case "${item.id}", ${problem}`);
  }
  return { ...item, input: goal, simulated_user: { goal, persona: cellOf(item, "persona"), max_turns, opening } };
}

/** At most: it writes each message that the case does not give, and has the last word. */
export function callsOfUser({ max_turns, opening }: SimulatedUser): number {
  return max_turns + (opening === null ? 1 : 0);
}
