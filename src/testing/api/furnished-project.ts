import { randomUUID } from "node:crypto";
import type { ConnectorDefinitionInput } from "../../core/contracts/connector.ts";
import { type FakeDefinition, startFakeJudge } from "../mocks/fake-judge.ts";
import { startMock } from "../mocks/mock-server.ts";
import type { TestServer } from "../server/server.ts";
import { join, newEmail, newTeam, type TestUser } from "./accounts.ts";
import { draftFor, untilDrafted } from "./drafting.ts";
import { resultsOf, untilStopped } from "./runs.ts";
import { exchangeOf, sendSpans } from "./traces.ts";

/** By the name of the path parameter that takes each. */
export type Ids = Awaited<ReturnType<typeof furnish>>["ids"];

/** What a furnished project calls. */
export interface Neighbours {
  connector: ConnectorDefinitionInput;
  judge: FakeDefinition;
  webhookUrl: string;
}

export interface FurnishedProject {
  owner: TestUser;
  ids: Ids;
  /** Occurs in its names, cases and document, and nowhere else. */
  marker: string;
}

export async function startNeighbours(): Promise<Neighbours & { close(): Promise<unknown> }> {
  const endpoint = await startMock(({ body }) => ({ answer: `ok ${body}` }));
  const judge = await startFakeJudge((request) => draftFor(request) ?? '{"reason":"Fine.","score":1}');
  return {
    connector: {
      url: endpoint.url,
      headers: [{ name: "X-Key", value: "a secret value", secret: true }],
      response: { actual_output: "answer" },
    },
    judge: judge.definition(),
    webhookUrl: endpoint.url,
    close: () => Promise.all([endpoint.close(), judge.close()]),
  };
}

/** A new team whose project has one record of every kind. Needs a server with `openSignup`. */
export async function furnishProject(server: TestServer, neighbours: Neighbours): Promise<FurnishedProject> {
  return furnish(server, neighbours);
}

async function furnish(server: TestServer, neighbours: Neighbours) {
  const { owner, organization, project } = await newTeam(server);
  const { api } = owner;
  const marker = `m${randomUUID().slice(0, 13)}`;
  const params = { organization, project };
  const create = async (kind: string, body: object): Promise<string> =>
    // biome-ignore lint/suspicious/noExplicitAny: every kind is created alike.
    (await (api.post as any)(`/projects/{project}/${kind}`, { params, body })).id;

  const connector = await create("connectors", { name: marker, ...neighbours.connector });
  await api.post("/projects/{project}/connectors/{connector}/test", { params: { project, connector } });
  await api.post("/projects/{project}/connectors/{connector}/activate", { params: { project, connector } });
  const judge = await create("judges", { name: marker, ...neighbours.judge });
  const evaluator = await create("evaluators", {
    id: `e-${marker}`,
    type: "custom",
    eval_prompt: "Score from 0 to 1: {response}",
  });
  const cases = [`a-${marker}`, `b-${marker}`].map((id) => ({ id, input: `Question ${id}` }));
  const dataset = await create("datasets", { name: marker, cases });
  const document = await api.post("/projects/{project}/datasets/{dataset}/documents", {
    params: { project, dataset },
    query: { name: "page.html" },
    upload: `<h1>${marker}</h1>`,
  });
  const suite = await create("suites", {
    name: marker,
    connector,
    judge,
    dataset: { id: dataset },
    evaluators: [evaluator],
  });
  const finishedRun = async () => (await untilStopped({ api, project }, { id: await create("runs", { suite }) })).id;
  const approved = await finishedRun();
  const baseline = await create("baselines", { run: approved, extra_attempts: false });
  const run = await finishedRun();
  const [result] = await resultsOf({ api, project }, { id: run });
  const variants = [{ name: `a-${marker}` }, { name: `b-${marker}` }];
  const experiment = await api.post("/projects/{project}/experiments", { params, body: { suite, variants } });
  for (const { run_id } of experiment.variants) await untilStopped({ api, project }, { id: run_id });
  const webhook = await create("webhooks", { url: neighbours.webhookUrl });
  const delivery = await api.post("/projects/{project}/webhooks/{webhook}/test", { params: { project, webhook } });
  const documents = [{ name: marker, text: `The shop ${marker} takes returns for 30 days.` }];
  const drafting = await create("draftings", { judge, documents, count: 1 });
  const { drafts } = await untilDrafted({ api, project }, drafting);
  await join(server, owner, organization, "viewer");
  const members = await api.get("/organizations/{organization}/members", { params });
  const invitation = await api.post("/organizations/{organization}/invitations", {
    params,
    body: { email: newEmail() },
  });

  const apiKey = await api.post("/projects/{project}/api-keys", { params, body: { name: marker, role: "ingest" } });
  const span = exchangeOf(`Question b-${marker}`, "ok");
  await sendSpans(server, apiKey.key, [span]);

  const ids = {
    ...{ organization, project, connector, judge, evaluator, dataset, suite, run, approved, baseline, webhook },
    case: `a-${marker}`,
    version: "1",
    document: document.id,
    result: String(result?.id),
    delivery: delivery.id,
    member: String(members.items[0]?.id),
    invitation: invitation.id,
    comparison: await create("comparisons", { base: approved, candidate: run }),
    trigger: await create("triggers", { name: marker, suite }),
    schedule: await create("schedules", { suite, cron: "0 0 29 2 *" }),
    experiment: experiment.id,
    drafting,
    draft: String(drafts.items[0]?.id),
    relay: await create("relays", { name: marker }),
    api_key: apiKey.id,
    trace: span.trace,
    monitor: await create("monitors", { name: marker, evaluators: [evaluator], judge }),
  };
  return { owner, ids, marker };
}
