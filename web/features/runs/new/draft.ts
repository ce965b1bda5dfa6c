import type { EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import type { RunRequest } from "../../../../src/core/contracts/run.ts";
import type { Suite, SuiteInput } from "../../../../src/core/contracts/suite.ts";
import type { Choices } from "./choices.ts";

export type EvaluatorChoice = string | EvaluatorDefinition;

/** A suite while it is being edited. What the form has no control for is carried along unchanged. */
export type SuiteDraft = SuiteInput & { evaluators: EvaluatorChoice[] };

export function draftOf({ id, etag, used_by, created_at, updated_at, ...definition }: Suite): SuiteDraft {
  return definition;
}

export function idOf(choice: EvaluatorChoice): string {
  return typeof choice === "string" ? choice : choice.id;
}

/** A suite names what is saved by its id or by its name. */
export function findSaved<Saved extends { id: string; name: string }>(
  all: Saved[],
  reference: unknown,
): Saved | undefined {
  return all.find(({ id }) => id === reference) ?? all.find(({ name }) => name === reference);
}

/** What holds for one run only, as typed. */
export interface RunDraft {
  cases: "all" | "tags" | "first" | "ids";
  tags: string[];
  limit: number | undefined;
  ids: string;
  labels: string;
}

export const WHOLE_RUN: RunDraft = { cases: "all", tags: [], limit: 20, ids: "", labels: "" };

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
}

export function selectionOf({ cases, tags, limit, ids }: RunDraft): Pick<RunRequest, "cases" | "tags" | "limit"> {
  return { all: {}, tags: { tags }, first: { limit }, ids: { cases: linesOf(ids) } }[cases];
}

/** One `name=value` a line. A line without `=` is a label with no value. */
export function labelsOf({ labels }: RunDraft): Record<string, string> {
  return Object.fromEntries(
    linesOf(labels).map((line) => {
      const [name = "", ...value] = line.split("=");
      return [name.trim(), value.join("=").trim()];
    }),
  );
}

/** What must be chosen before a run can even be forecast. */
export function whatIsMissing(suite: SuiteDraft, run: RunDraft): string | undefined {
  if (suite.connector === "") return "Choose a connector.";
  if (suite.dataset.id === "") return "Choose a dataset.";
  if (run.cases === "tags" && run.tags.length === 0) return "Choose at least one tag.";
  if (run.cases === "first" && run.limit === undefined) return "Say how many cases.";
  if (run.cases === "ids" && linesOf(run.ids).length === 0) return "List the ids of the cases.";
  return undefined;
}

/** What each part of the form is given. */
export interface SuiteFieldsProps {
  choices: Choices;
  suite: SuiteDraft;
  /** As the form found it, so that what the suite defines itself can be chosen again. */
  initial: SuiteDraft;
  change(changes: Partial<SuiteDraft>): void;
}
