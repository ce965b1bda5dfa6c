import { setTimeout as sleep } from "node:timers/promises";
import type { Drafting } from "../../core/contracts/drafting.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import type { Session } from "../connection/session.ts";
import { progressLine } from "../runs/progress.ts";
import { onShutdown } from "../shutdown.ts";
import { note, redrawsStatus, showStatus } from "../terminal.ts";

const POLL_MS = 250;
const LOG_INTERVAL_MS = 5_000;

export const TO_CONTINUE = "The drafts so far are kept. Run the same command again to continue.";

/** Takes up a drafting, new or stopped, and shows its progress until it stops. */
export async function followDrafting({ api, project, server }: Session, id: string): Promise<Drafting> {
  const params = { project, drafting: id };
  const forget = onShutdown(() => void note(TO_CONTINUE));
  let handovers: number | undefined;
  let loggedAt = Date.now();
  for (;;) {
    if (handovers !== server.handovers) await api.post("/projects/{project}/draftings/{drafting}/resume", { params });
    handovers = server.handovers;
    const drafting = await api.get("/projects/{project}/draftings/{drafting}", { params });
    if (!isActive(drafting.status)) {
      showStatus("");
      forget();
      return drafting;
    }
    const { total, drafted, left_out, errored } = drafting.counts;
    const progress = { done: drafted + left_out + errored, total, extra_attempts: 0, remaining_ms: null };
    const line = progressLine({ progress, counts: { total, errored, passed: drafted, failed: 0, unscored: left_out } });
    showStatus(line);
    if (!redrawsStatus && Date.now() - loggedAt >= LOG_INTERVAL_MS) {
      note(line);
      loggedAt = Date.now();
    }
    await sleep(server.standing ? 4 * POLL_MS : POLL_MS);
  }
}
