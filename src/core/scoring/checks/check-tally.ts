import type { Case } from "../../contracts/case.ts";
import { EXPECTED_FIELDS } from "../../contracts/constants.ts";
import type { CheckKind, CheckSummary } from "../../contracts/dataset.ts";
import { type Check, checkDefinitionSchema, type Need } from "../../contracts/evaluator-definition.ts";
import { AppError, invalid, tooLarge } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { shortened } from "../../text.ts";
import { validate } from "../../validation/validate.ts";
import { checkDefinition } from "../definition.ts";
import { hasExpected } from "../expected-answers.ts";
import { COLUMN_FIX, filledFor } from "../placeholders.ts";
import { needsOf } from "../score.ts";
import { writtenChecks } from "./list-checks.ts";
import { caseOfTurn } from "./turns.ts";

type Content = Omit<Case, "id" | "content_hash">;
type Kind = Omit<CheckKind, "count" | "case_id" | "cell">;

/** The summary lives in a version's one database row. */
const MOST_KINDS = 1_000;
const MOST_WARNINGS = 3;

export function placeOf({ case_id, cell }: Pick<CheckKind, "case_id" | "cell">): string {
  return `Case ${JSON.stringify(shortened(case_id))}, ${cell}`;
}

/** Refuses a check that is wrong in itself, and notes what the others will ask of a run. */
export class CheckTally {
  readonly #kinds = new Map<string, CheckKind>();
  readonly #casesWith: Record<string, number> = {};
  readonly #warnings: string[] = [];
  #earlierOutputs = 0;
  #isUsed = false;

  add(case_id: string, item: Content): void {
    for (const field of EXPECTED_FIELDS) {
      if (hasExpected(item, field)) this.#casesWith[field] = (this.#casesWith[field] ?? 0) + 1;
    }
    if (!item.checks && !item.turn_expectations) return;
    this.#isUsed = true;
    this.#earlierOutputs += item.turn_expectations?.slice(0, -1).filter((own) => own.expected_output).length ?? 0;
    const written = writtenChecks(item);
    if (written.length > LIMITS.caseChecks) {
      const place = placeOf({ case_id, cell: "checks" });
      throw tooLarge("too_many_checks", `${place}: A case has at most ${LIMITS.caseChecks} checks. Split it.`);
    }
    const ids = new Set<string>();
    for (const [check, turn] of written) {
      const place = { case_id, cell: turn ? `turns, turn ${turn}` : "checks" };
      try {
        const kind = this.#kindOf(check, turn ? caseOfTurn(item, turn) : item, turn, place);
        const id = typeof check === "string" ? check : check.id;
        if (id !== undefined && ids.size === ids.add(`${turn}:${id}`).size) {
          throw invalid("duplicate_evaluator", `Two checks have the id "${id}". Give each its own.`);
        }
        this.#count(kind, place);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        const number = written.filter(([, each]) => each === turn).findIndex(([each]) => each === check) + 1;
        const code = error.code === "invalid_input" ? "invalid_check" : error.code;
        throw new AppError(error.kind, code, `${placeOf(place)}, check ${number}: ${error.message}`);
      }
    }
  }

  summary(): CheckSummary | undefined {
    if (!this.#isUsed) return undefined;
    const kinds = [...this.#kinds.values()];
    return { kinds, cases_with: this.#casesWith, earlier_outputs: this.#earlierOutputs, warnings: this.#warnings };
  }

  #kindOf(check: Check, item: Content, turn: number | undefined, place: Pick<CheckKind, "case_id" | "cell">): Kind {
    const has: Need[] = EXPECTED_FIELDS.filter((field) => hasExpected(item, field));
    if (item.retrieval_context?.length) has.push("retrieval_context");
    if (item.turns) has.push("transcript");
    if (typeof check === "string") {
      if (check.length > LIMITS.nameLength) throw invalid("invalid_check", "This is too long for an evaluator's id.");
      return { evaluator: check, has };
    }
    if (check.type === "http") {
      throw invalid(
        "invalid_check",
        "A dataset keeps no addresses or secrets. Save this evaluator, or put it under case_evaluators, and name it by its id.",
      );
    }
    const definition = validate(checkDefinitionSchema, check);
    const { evaluator, warnings } = checkDefinition({ id: "check", ...definition });
    // Nobody looks at a case's check as they do at a saved evaluator, so a setting that does nothing is refused.
    const unused = warnings.find((warning) => warning.includes(" has no effect on "));
    if (unused) throw invalid("invalid_check", unused);
    if (turn && evaluator.uses_pass2) throw invalid("invalid_check", "uses_pass2 reads only a case's last answer.");
    if (warnings[0] && this.#warnings.length < MOST_WARNINGS) this.#warnings.push(`${placeOf(place)}: ${warnings[0]}`);
    const [blank] = filledFor(evaluator, { ...item, id: place.case_id }).blank;
    const { type, uses_pass2 } = evaluator;
    const needs = needsOf(evaluator);
    const problem = blank && `A check uses {{${blank}}}, which this case lacks. ${COLUMN_FIX}`;
    return { type, uses_pass2, needs, has: has.filter((need) => needs.includes(need)), problem };
  }

  #count(kind: Kind, place: Pick<CheckKind, "case_id" | "cell">): void {
    const { evaluator, type, uses_pass2, needs, has, problem } = kind;
    const key = [evaluator, type, uses_pass2, needs, has, Boolean(problem), place.cell === "checks"].join("\n");
    const known = this.#kinds.get(key) ?? { ...kind, ...place, count: 0 };
    known.count += 1;
    if (this.#kinds.set(key, known).size > MOST_KINDS) {
      throw tooLarge("too_many_evaluators", "The checks name too many different evaluators. Define them in the cases.");
    }
  }
}
