import { ApiError } from "../../client/client.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { type Issue, invalid } from "../../core/errors.ts";
import { placeWithin } from "../../core/validation/error-place.ts";
import type { Session } from "../connection/session.ts";
import type { LoadedSuite } from "./load-suite.ts";
import { saveDataset } from "./save-dataset.ts";

/** Uploads the suite's cases, and gives the suite as the API takes it. */
export async function definitionOf(session: Session, suite: LoadedSuite, save = false): Promise<SuiteDefinition> {
  const keepsApart = !save && (await followsNewestCases(session, suite.content.name));
  return {
    ...suite.content,
    dataset: await saveDataset(session, suite, keepsApart ? "cases from its file" : "cases"),
    evaluators: suite.evaluators.map(({ evaluator }) => evaluator),
    case_evaluators: suite.caseEvaluators.map(({ evaluator }) => evaluator),
  };
}

/** A new version of such a suite's dataset would change what its schedules run, although the suite is not saved. */
async function followsNewestCases({ api, project }: Session, suite: string): Promise<boolean> {
  try {
    return (
      (await api.get("/projects/{project}/suites/{suite}", { params: { project, suite } })).dataset.version ===
      undefined
    );
  } catch (error) {
    if (error instanceof ApiError && error.problem.status === 404) return false;
    throw error;
  }
}

/** Turns the server's refusal of a suite into one that names the file and the line. */
export function placedInSuite(error: unknown, suite: LoadedSuite): unknown {
  if (!(error instanceof ApiError) || ![400, 404, 409, 413, 422].includes(error.problem.status)) return error;
  const { code, detail, issues } = error.problem;
  return invalid(code, issues?.map((issue) => describe(issue, suite)).join("\n") || `${suite.file.path}: ${detail}`);
}

function describe(issue: Issue, suite: LoadedSuite): string {
  const { message } = issue;
  const path = issue.path.replace(/^suite\./, "");
  const [, list, index, rest = ""] = /^(evaluators|case_evaluators)\[(\d+)\]\.?(.*)$/.exec(path) ?? [];
  const origin = (list === "evaluators" ? suite.evaluators : suite.caseEvaluators)[Number(index)];
  if (!origin) return suite.file.describe({ path, message });
  return origin.file.describe({ path: placeWithin(origin.place, rest), message });
}
