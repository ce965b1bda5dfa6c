import { setTimeout as sleep } from "node:timers/promises";
import type { Ids } from "../../src/testing/api/furnished-project.ts";
import { exchangeOf, sendSpans } from "../../src/testing/api/traces.ts";
import type { Tenant } from "../../src/testing/server/server.ts";

/** Adds trace settings, a monitor that needs nothing outside the store, and a trace that it has scored. */
export async function addMonitoredTrace(
  server: { url: string },
  { api, project }: Tenant,
  ingestKey: string,
): Promise<Pick<Ids, "monitor" | "trace">> {
  const params = { project };
  await api.put("/projects/{project}/trace-settings", { params, body: { masked_attributes: ["user.email"] } });
  const { id: monitor } = await api.post("/projects/{project}/monitors", {
    params,
    body: {
      name: "Says ok",
      evaluators: [{ id: "ok", type: "contains", config: { values: ["ok"] } }],
      settle_seconds: 1,
      // An alert would be added whenever the store is opened after that time.
      silence_minutes: null,
    },
  });
  return { monitor, trace: await sendUntilScored(server, { api, project }, ingestKey, monitor) };
}

/** Sends a trace that passes, and gives its id once the monitor has counted it. */
export async function sendUntilScored(
  server: { url: string },
  { api, project }: Tenant,
  ingestKey: string,
  monitor: string,
): Promise<string> {
  const passed = async (): Promise<number> =>
    (await api.get("/projects/{project}/monitors/{monitor}", { params: { project, monitor } })).counts.passed;
  const before = await passed();
  const attributes = { "user.email": "ada@example.com", "session.id": "first" };
  const root = exchangeOf("Hello", "ok", { id: "00000000000000a1", attributes });
  await sendSpans(server, ingestKey, [root, { trace: root.trace, parent: root.id, name: "search" }]);
  while ((await passed()) === before) await sleep(100);
  return root.trace;
}
