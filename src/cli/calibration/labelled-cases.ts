import { eachItem } from "../../client/pages.ts";
import type { Case } from "../../core/contracts/case.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { invalid } from "../../core/errors.ts";
import { asText } from "../../core/json.ts";
import { counted, shortened } from "../../core/text.ts";
import type { Session } from "../connection/session.ts";
import { warn } from "../terminal.ts";

const PASS = /^(pass(ed)?|true|yes|y|1|good|correct)$/i;
const FAIL = /^(fail(ed)?|false|no|n|0|bad|incorrect|wrong)$/i;

export interface LabelColumns {
  labelColumn: string;
  answerColumn: string;
}

export interface LabelledCase {
  /** Without its label, which a judge's prompt must not be able to read. */
  case: Case;
  answer: string;
  passed: boolean;
}

/** Reads every label before any judge is paid for. */
export async function readLabelledCases(
  { api, project }: Session,
  { id, version }: SuiteDefinition["dataset"],
  { labelColumn, answerColumn }: LabelColumns,
): Promise<LabelledCase[]> {
  const params = { project, dataset: id };
  const cases = await Array.fromAsync(
    eachItem((cursor) =>
      api.get("/projects/{project}/datasets/{dataset}/cases", { params, query: { version, cursor, limit: 1000 } }),
    ),
  );
  const columns = [...new Set(cases.flatMap(({ variables }) => Object.keys(variables)))];
  const label = findColumn(columns, labelColumn, "--label-column");
  const answer = findColumn(columns, answerColumn, "--answer-column");
  const labelled = cases.flatMap((each) => {
    const { [label]: written, ...variables } = each.variables;
    const passed = readLabel(asText(written ?? "").trim(), each.id);
    return passed === null ? [] : [{ case: { ...each, variables }, answer: asText(variables[answer] ?? ""), passed }];
  });
  if (labelled.length < cases.length)
    warn(`Left out ${counted(cases.length - labelled.length, "case")} with no label.`);
  return labelled;
}

function findColumn(columns: string[], wanted: string, option: string): string {
  const plain = (name: string): string =>
    name
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_");
  const column = columns.find((name) => plain(name) === plain(wanted));
  if (column !== undefined) return column;
  const others = columns.length > 0 ? ` Name one of these with ${option}: ${columns.join(", ")}.` : " Add it.";
  throw invalid("column_missing", `The dataset has no values in a column "${wanted}".${others}`);
}

function readLabel(text: string, caseId: string): boolean | null {
  if (text === "") return null;
  if (PASS.test(text) || FAIL.test(text)) return PASS.test(text);
  throw invalid(
    "invalid_label",
    `Case ${caseId} has the label "${shortened(text, 60)}". Write pass or fail, true or false, 1 or 0.`,
  );
}
