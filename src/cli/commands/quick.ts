import { eachItem } from "../../client/pages.ts";
import { startQuickEval } from "../../client/quick-eval.ts";
import { invalid } from "../../core/errors.ts";
import { type Observations, type Offer, offerEvaluators, shallowScoringWarning } from "../../core/quick/evaluators.ts";
import { definitionOf, SAMPLE_QUESTION, suggestName } from "../../core/quick/request.ts";
import { type Session, withSession } from "../connection/session.ts";
import { gatherDocuments, namesOf } from "../quick/documents.ts";
import { findAnswer } from "../quick/find-answer.ts";
import type { QuickOptions } from "../quick/options.ts";
import { askForQuestions, checkQuestions, givenQuestions } from "../quick/read-questions.ts";
import { readRequest } from "../quick/read-request.ts";
import { finishRun } from "../runs/finish-run.ts";
import { assertKeepsInputs, planReports } from "../runs/outputs.ts";
import { suggestCommand } from "../runs/suggest-command.ts";
import { note, oneLine, warn } from "../terminal.ts";

export async function quick(file: string, options: QuickOptions): Promise<void> {
  const outputs = planReports(options.output);
  assertKeepsInputs(outputs, [file, options.dataset, ...(options.document ?? [])]);
  const request = await readRequest(file, options);
  const written = { ...definitionOf(request, process.env), relay: options.relay };
  const fileColumns = written.form?.files.map(({ column }) => column);
  const given = await givenQuestions(options);

  await withSession(options, { create: true }, async (session) => {
    // A faulty file is refused before the endpoint is called, and nobody types questions for a request that fails.
    const checked = given && (await checkQuestions(session, given, options.dataset, fileColumns));
    const { files, ...documents } = await gatherDocuments(session, request, checked, { ...options, file });
    const [first] = checked?.preview.cases ?? [];
    const sample = {
      input: request.text || (first?.input ?? SAMPLE_QUESTION),
      variables: { ...options.variable, ...first?.variables },
      files,
    };
    const unfilled = request.variables.find((name) => !Object.hasOwn(sample.variables, name));
    if (unfilled) {
      const fix = `Give the dataset a column of that name, or add --variable ${unfilled}=VALUE.`;
      throw invalid("variable_missing", `The request uses {{${unfilled}}}. ${fix}`);
    }
    const { connector, answer } = await findAnswer(
      session,
      { connector: written, sample, unknown: request.unknown },
      options,
    );
    const { questions, preview } =
      checked ?? (await checkQuestions(session, await askForQuestions(request.text || namesOf(files))));
    const chosen = await chooseEvaluators(session, { cases: preview.cases, answer }, options);

    const run = await startQuickEval(session.api, session.project, {
      name: options.name ?? suggestName(connector),
      connector,
      sample,
      questions,
      ...documents,
      evaluators: chosen.map(({ evaluator }) => evaluator),
      judge: options.judge,
      variables: options.variable,
    });
    await finishRun(session, run, outputs);
    note(`To run the saved suite again: ${suggestCommand(session, `run ${run.suite.id}`)}`);
  });
}

async function chooseEvaluators(
  { api, project }: Session,
  observations: Pick<Observations, "cases" | "answer">,
  { judge, evaluator: wanted }: QuickOptions,
): Promise<Offer[]> {
  const saved = await Array.fromAsync(
    eachItem((cursor) => api.get("/projects/{project}/evaluators", { params: { project }, query: { cursor } })),
  );
  const offers = offerEvaluators({ ...observations, hasJudge: judge !== undefined, saved });
  const unknown = wanted?.find((id) => !offers.some((offer) => offer.id === id));
  if (unknown) {
    const ids = offers.map(({ id }) => id).join(", ");
    throw invalid("unknown_evaluator", `--evaluator ${unknown}: these questions can be scored by ${ids}.`);
  }
  const chosen = offers.filter(({ id, suggested }) => wanted?.includes(id) ?? suggested);
  note(`Evaluators: ${oneLine(chosen.map(({ id }) => id).join(", "), 500)}`);
  const warning = shallowScoringWarning(chosen);
  if (warning) warn(warning);
  return chosen;
}
