import { type Collector, sendVisits } from "../../examples/assistant/tracing.ts";
import { dayOfVisits } from "../../examples/assistant/visitors.ts";
import { API_PREFIX } from "../core/contracts/route.ts";
import type { Session } from "./connection/session.ts";

const KEYS = "/projects/{project}/api-keys";
const KEY_NAME = "Demo assistant";
const EVALUATOR = {
  id: "finds_an_answer",
  name: "Finds an answer",
  type: "contains" as const,
  config: { mode: "none", values: ["I could not find that"] },
};

/** A key is shown only once, so each start makes a new one and revokes the last. */
export async function demoCollector({ api, project }: Session, origin: string): Promise<Collector> {
  const params = { project };
  const { items } = await api.get(KEYS, { params });
  const last = items.find(({ name, revoked_at }) => name === KEY_NAME && !revoked_at);
  if (last) await api.delete(`${KEYS}/{api_key}`, { params: { project, api_key: last.id } });
  const { key } = await api.post(KEYS, { params, body: { name: KEY_NAME, role: "ingest" } });
  return { url: `${origin}${API_PREFIX}/otlp/v1/traces`, headers: { authorization: `Bearer ${key}` } };
}

/** Gives the demo a monitor and a day of traces for it, unless it has traces of the last hours. */
export async function furnishTraces({ api, project }: Session, collector: Collector): Promise<void> {
  const params = { project };
  const from = new Date(Date.now() - 20 * 3_600_000).toISOString();
  if ((await api.get("/projects/{project}/traces", { params, query: { from, limit: 1 } })).items.length > 0) return;
  if ((await api.get("/projects/{project}/monitors", { params })).items.length === 0) {
    await api.post("/projects/{project}/evaluators/import", {
      params,
      body: { evaluators: [EVALUATOR], replace: true },
    });
    const body = { name: "Support answers", evaluators: [EVALUATOR.id], settle_seconds: 2, silence_minutes: null };
    await api.post("/projects/{project}/monitors", { params, body });
  }
  await sendVisits(collector, dayOfVisits(Date.now()));
}
