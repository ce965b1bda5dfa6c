import { EXPERIMENT_FORMATS } from "../../core/contracts/constants.ts";
import type { Experiment } from "../../core/contracts/experiment.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { pairTable, variantTable } from "../../core/reports/experiment.ts";
import { counted, formatCount } from "../../core/text.ts";
import { type Session, withSession } from "../connection/session.ts";
import type { StartOptions } from "../options.ts";
import { assertKeepsInputs, planOutputs, saveDownload } from "../runs/outputs.ts";
import { suggestCommand } from "../runs/suggest-command.ts";
import { onShutdown } from "../shutdown.ts";
import { namedSuite } from "../suite/named-suite.ts";
import { note, oneLine, print, printable, redrawsStatus, showStatus, table, warn } from "../terminal.ts";

interface ExperimentOptions extends StartOptions {
  resume?: boolean;
}

const EXPERIMENT = "/projects/{project}/experiments/{experiment}";
const REFRESH_MS = redrawsStatus ? 300 : 5_000;

export async function experiment(argument: string, options: ExperimentOptions): Promise<void> {
  const named = options.resume ? null : namedSuite(argument);
  const outputs = planOutputs(options.output ?? [], EXPERIMENT_FORMATS);
  await withSession(options, { create: named?.isFile, whileStarting: named?.preload }, async (session) => {
    const { api, project, server } = session;
    assertKeepsInputs(outputs, (await named?.files()) ?? []);
    const started = await (named
      ? named.use(session, (suite) => start(session, suite, options), options.save)
      : api.post(`${EXPERIMENT}/retry`, { params: { project, experiment: argument } }));
    if (server.standing) note(`${server.url}/projects/${project}/experiments/${started.id}`);
    const resume = suggestCommand(session, `experiment ${started.id} --resume`);
    const forget = onShutdown(() => void note(`To continue the experiment: ${resume}`));
    const ended = await follow(session, started);
    forget();
    for (const warning of ended.warnings) warn(warning);
    const tables = [variantTable(ended), pairTable(ended)].filter((rows) => rows.length > 1);
    print(
      `\n${tables.map((rows) => table(rows.map((row) => row.map((cell) => oneLine(cell, 70))))).join("\n\n")}\n\n${printable(ended.summary)}\n`,
    );
    for (const { path, format } of outputs) {
      await saveDownload(
        path,
        await api.get(`${EXPERIMENT}/report`, { params: { project, experiment: ended.id }, query: { format } }),
      );
    }
    const winner = ended.variants.find(({ name }) => name === ended.best[0]);
    note(
      winner
        ? `To make ${oneLine(winner.name)} the baseline: ${suggestCommand(session, `approve ${winner.number}`)}`
        : `To continue, and redo what errored: ${resume}`,
    );
    process.exitCode = winner ? 0 : 3;
  });
}

async function start(
  { api, project }: Session,
  suite: SuiteDefinition | string,
  options: ExperimentOptions,
): Promise<Experiment> {
  const { case: cases, tag: tags, limit, label: labels, variable: variables, save } = options;
  const request = { params: { project }, body: { suite, cases, tags, limit, labels, variables, save } };
  const { endpoint_calls, judge_calls } = await api.post("/projects/{project}/experiment-forecasts", request);
  note(
    `The experiment makes ${counted(endpoint_calls, "call")} to the endpoint${judge_calls > 0 ? `, and up to ${formatCount(judge_calls)} to the judge` : ""}.`,
  );
  return api.post("/projects/{project}/experiments", request);
}

async function follow({ api, project }: Session, started: Experiment): Promise<Experiment> {
  let current = started;
  while (current.status === "running") {
    const line = current.variants
      .map(
        ({ name, counts: { total, passed, failed, errored, unscored } }) =>
          `${oneLine(name, 20)} ${formatCount(passed + failed + errored + unscored)}/${formatCount(total)}`,
      )
      .join(" · ");
    (redrawsStatus ? showStatus : note)(line);
    const going = current.variants.find(({ status }) => isActive(status));
    if (going)
      await api.get("/projects/{project}/runs/{run}", {
        params: { project, run: going.run_id },
        query: { wait_ms: REFRESH_MS },
      });
    current = await api.get(EXPERIMENT, { params: { project, experiment: started.id } });
  }
  showStatus("");
  return current;
}
