import { ApiError } from "../../client/client.ts";
import type { Baseline } from "../../core/contracts/baseline.ts";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Session } from "../connection/session.ts";
import { openFile } from "../files.ts";
import { saveDownload } from "./outputs.ts";

/** Gives the id under which runs and comparisons can name the file's baseline. */
export async function importBaseline({ api, project }: Session, path: string): Promise<string> {
  const upload = await openFile(path, LIMITS.baselineBytes);
  const baseline = await api
    .post("/projects/{project}/baselines/import", { params: { project }, upload })
    .catch((error) => {
      throw error instanceof ApiError && error.problem.status < 500
        ? invalid(error.problem.code, `${path}: ${error.message}`)
        : error;
    });
  return baseline.id;
}

export async function saveBaseline({ api, project }: Session, { id: baseline }: Baseline, path: string): Promise<void> {
  await saveDownload(
    path,
    await api.get("/projects/{project}/baselines/{baseline}/file", { params: { project, baseline } }),
  );
}
