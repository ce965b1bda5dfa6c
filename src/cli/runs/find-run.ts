import { ApiError } from "../../client/client.ts";
import type { Run } from "../../core/contracts/run.ts";
import { invalid } from "../../core/errors.ts";
import type { Session } from "../connection/session.ts";

/** By its id, its number, or `latest`. */
export async function findRun(session: Session, written: string): Promise<Run> {
  const run = /^(#?\d{1,15}|latest)$/.test(written) ? await fromList(session, written) : await byId(session, written);
  if (run) return run;
  const fix = 'Give the number or id that "run" printed, with the same --data, --url and --project.';
  throw invalid("run_not_found", `There is no run "${written}" in this project. ${fix}`);
}

export async function newestUnfinishedRun({ api, project }: Session): Promise<Run> {
  const query = { status: "unfinished", limit: 1 } as const;
  const [run] = (await api.get("/projects/{project}/runs", { params: { project }, query })).items;
  if (run) return run;
  throw invalid(
    "nothing_to_resume",
    'No run is unfinished. To write the last one\'s reports again, use "resume latest".',
  );
}

async function fromList({ api, project }: Session, written: string): Promise<Run | null> {
  const number = written === "latest" ? undefined : Number(written.replace("#", ""));
  if (number === 0) return null;
  const { items } = await api.get("/projects/{project}/runs", { params: { project }, query: { number, limit: 1 } });
  return items[0] ?? null;
}

async function byId({ api, project }: Session, run: string): Promise<Run | null> {
  if (!/^[\w-]+$/.test(run)) return null;
  return api.get("/projects/{project}/runs/{run}", { params: { project, run } }).catch((error) => {
    if (error instanceof ApiError && error.problem.status === 404) return null;
    throw error;
  });
}
