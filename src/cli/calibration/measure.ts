import type { EvaluatorDefinition } from "../../core/contracts/evaluator.ts";
import type { Score } from "../../core/contracts/score.ts";
import { type Calibration, calibrationOf } from "../../core/statistics/calibration.ts";
import type { Session } from "../connection/session.ts";
import { idOf } from "../suite/load-suite.ts";
import type { SuiteFileContent } from "../suite/schema.ts";
import { showStatus } from "../terminal.ts";
import type { LabelledCase } from "./labelled-cases.ts";

export interface Measurement extends Calibration {
  evaluator: string;
  /** Neither of these counts as agreement or as disagreement. */
  errored: number;
  skipped: number;
  first_fault: string | null;
  disagreements: { case_id: string; label: "pass" | "fail"; value: number | null; reason: string }[];
}

type Trial = LabelledCase & Pick<Score, "status" | "value" | "reason">;

/** Scores each labelled answer, and sets the scores against the labels. */
export async function measure(
  session: Session,
  evaluator: EvaluatorDefinition | string,
  suite: SuiteFileContent,
  cases: LabelledCase[],
): Promise<Measurement> {
  const trials = await tryAll(session, evaluator, suite, cases);
  const scored = trials.filter(({ value }) => value !== null);
  const count = (wanted: Score["status"]): number => trials.filter(({ status }) => status === wanted).length;
  return {
    evaluator: idOf(evaluator),
    ...calibrationOf(
      scored.map(({ passed, status, value }) => ({
        reviewerPassed: passed,
        evaluatorPassed: status === "passed",
        value: value ?? 0,
      })),
    ),
    errored: count("errored"),
    skipped: count("skipped"),
    first_fault: trials.find(({ value }) => value === null)?.reason ?? null,
    disagreements: scored
      .filter(({ passed, status }) => passed !== (status === "passed"))
      .map((trial) => ({
        case_id: trial.case.id,
        label: trial.passed ? "pass" : "fail",
        value: trial.value,
        reason: trial.reason,
      })),
  };
}

async function tryAll(
  { api, project }: Session,
  evaluator: EvaluatorDefinition | string,
  { judge, concurrency }: SuiteFileContent,
  cases: LabelledCase[],
): Promise<Trial[]> {
  const trials: Trial[] = [];
  const waiting = cases.entries();
  async function work(share: Iterable<[number, LabelledCase]>): Promise<void> {
    for (const [index, labelled] of share) {
      showStatus(`${idOf(evaluator)}: ${index + 1} of ${cases.length}`);
      const body = { evaluator, judge, case: labelled.case, answer: { actual_output: labelled.answer } };
      const { score } = await api.post("/projects/{project}/evaluators/try", { params: { project }, body });
      trials[index] = { ...labelled, status: score.status, value: score.value, reason: score.reason };
    }
  }
  // The first goes alone, so that a refusal costs one request and a g_eval drafts its steps once.
  const first = waiting.next().value;
  await work(first ? [first] : []);
  const workers = typeof judge === "object" ? Math.min(concurrency, judge.concurrency) : concurrency;
  await Promise.all(Array.from({ length: workers }, () => work(waiting)));
  return trials;
}
