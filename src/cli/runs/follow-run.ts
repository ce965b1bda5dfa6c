import type { Run } from "../../core/contracts/run.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import type { Session } from "../connection/session.ts";
import { onShutdown } from "../shutdown.ts";
import { note, redrawsStatus, showStatus } from "../terminal.ts";
import { progressLine } from "./progress.ts";
import { suggestCommand } from "./suggest-command.ts";

/** A log gets a line now and then, where a terminal redraws one. */
const REFRESH_MS = redrawsStatus ? 300 : 5_000;

/** Shows a run's progress until it stops. */
export async function followRun(session: Session, started: Run): Promise<Run> {
  const { api, project, server } = session;
  const params = { project, run: started.id };
  const forget = onShutdown(() => {
    const next = server.standing ? "goes on in the server. To follow it again" : "is saved. To continue it";
    note(
      `Run ${started.number} ${next}: ${suggestCommand(session, `resume ${started.number}${started.relay ? " --relay" : ""}`)}`,
    );
    return undefined;
  });
  let run = started;
  let { handovers } = server;
  while (isActive(run.status)) {
    if (handovers !== server.handovers) {
      handovers = server.handovers;
      await api.post("/projects/{project}/runs/{run}/resume", { params });
    }
    showStatus(progressLine(run));
    run = await api.get("/projects/{project}/runs/{run}", { params, query: { wait_ms: REFRESH_MS } });
    if (!redrawsStatus) note(progressLine(run));
  }
  showStatus("");
  forget();
  return run;
}
