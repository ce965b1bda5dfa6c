import { DatabaseSync } from "node:sqlite";
import { afterAll, expect, test } from "vitest";
import { newTeam } from "../../src/testing/api/accounts.ts";
import { furnishProject, startNeighbours } from "../../src/testing/api/furnished-project.ts";
import { runSuite, saveSuite, startSuite, untilStopped } from "../../src/testing/api/runs.ts";
import { mockForTest, serverForFile } from "../../src/testing/lifetimes.ts";
import { filesContaining, storeFiles } from "../../src/testing/server/store-files.ts";

const server = await serverForFile({ openSignup: true });
const neighbours = await startNeighbours();
afterAll(neighbours.close);

const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 300 });
const gone = { problem: { status: 404 } };

function withD1(use) {
  const file = storeFiles(server.dataDir).find((path) => /d1.*[0-9a-f]{64}\.sqlite$/i.test(path));
  const db = new DatabaseSync(file, { timeout: 10_000 });
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** Whatever tables there are, so that a new one cannot be forgotten. */
function tablesNaming(id) {
  return withD1((db) =>
    db
      .prepare("SELECT name FROM sqlite_master WHERE type = 'table'")
      .all()
      .map(({ name }) => name)
      .filter((name) => JSON.stringify(db.prepare(`SELECT * FROM "${name}"`).all()).includes(id)),
  );
}

test("deleting a run removes its answers from the disk, large ones too", async () => {
  const endpoint = await mockForTest(({ json }) => ({
    answer: "ok, an answer to erase ".repeat(json().input === "q0" ? 10_000 : 1),
  }));
  const tenant = await server.newProject();
  const run = await runSuite(tenant, {
    connector: { url: endpoint.url, response: { actual_output: "answer" } },
    cases: 2,
  });
  const holders = () => filesContaining(server.dataDir, "an answer to erase");
  expect(holders().length).toBeGreaterThan(1);
  const params = { project: tenant.project, run: run.id };
  await tenant.api.delete("/projects/{project}/runs/{run}", { params });
  await expect(tenant.api.get("/projects/{project}/runs/{run}", { params })).rejects.toMatchObject(gone);
  expect((await tenant.api.get("/projects/{project}/runs", { params })).items).toEqual([]);
  await eventually(holders).toEqual([]);
});

test("deleting an open run hangs up, and gives its calls and bytes back", async () => {
  let hungUp = 0;
  const silent = await mockForTest((_, response) => void response.on("close", () => hungUp++));
  const { owner, ...ids } = await newTeam(server);
  const { api } = owner;
  const usage = async () => (await api.get("/organizations/{organization}/quotas", { params: ids })).usage;
  const connector = { url: silent.url, response: { actual_output: "answer" } };
  const suite = await saveSuite({ api, ...ids }, { connector, cases: 10, concurrency: 2 });
  const { stored_bytes } = await usage();
  const run = await api.post("/projects/{project}/runs", { params: ids, body: { suite: suite.id } });
  await eventually(() => silent.requests.length).toBe(2);

  await api.delete("/projects/{project}/runs/{run}", { params: { ...ids, run: run.id } });
  await eventually(() => hungUp).toBe(2);
  await eventually(usage).toMatchObject({ open_calls: 0, stored_bytes });
  expect(silent.requests).toHaveLength(2);
});

test("a baseline's run can be deleted only once the approval is withdrawn", async () => {
  const { owner, ids } = await furnishProject(server, neighbours);
  const { api } = owner;
  const remove = () => api.delete("/projects/{project}/runs/{run}", { params: { ...ids, run: ids.approved } });
  await expect(remove()).rejects.toMatchObject({ problem: { status: 409, code: "baseline_in_force" } });
  await api.delete("/projects/{project}/baselines/{baseline}", { params: ids });
  await remove();
  expect((await api.get("/projects/{project}/comparisons", { params: ids })).items).toEqual([]);
  const body = { base: ids.baseline, candidate: ids.run };
  expect(await api.post("/projects/{project}/comparisons", { params: ids, body })).toMatchObject({ pairs: 2 });
});

test("deleting a project stops its run, and leaves only the audit log and other projects", async () => {
  const [doomed, kept] = await Promise.all([furnishProject(server, neighbours), furnishProject(server, neighbours)]);
  const { api } = doomed.owner;
  let hungUp = 0;
  const silent = await mockForTest((_, response) => void response.on("close", () => hungUp++));
  const connector = { url: silent.url, response: { actual_output: "answer" } };
  await startSuite({ api, project: doomed.ids.project }, { connector, cases: 10, concurrency: 2 });
  await eventually(() => silent.requests.length).toBe(2);

  await api.delete("/projects/{project}", { params: doomed.ids });
  await expect(api.get("/projects/{project}/runs", { params: doomed.ids })).rejects.toMatchObject(gone);
  await eventually(() => tablesNaming(doomed.ids.project)).toEqual(["audit_entries"]);
  await eventually(() => filesContaining(server.dataDir, `<h1>${doomed.marker}`)).toEqual([]);
  await eventually(() => filesContaining(server.dataDir, `Question b-${doomed.marker}`)).toEqual([]);
  await eventually(() => hungUp).toBe(2);
  expect(silent.requests).toHaveLength(2);
  expect((await kept.owner.api.get("/projects/{project}/runs/{run}/results", { params: kept.ids })).items).toHaveLength(
    2,
  );
});

test("deleting an organization finishes although the server is killed at once", async () => {
  const { owner, ids, marker } = await furnishProject(server, neighbours);
  await owner.api.delete("/organizations/{organization}", { params: ids });
  await server.restart();
  expect((await owner.api.get("/me", {})).organizations).toEqual([]);
  await eventually(() => [...tablesNaming(ids.organization), ...tablesNaming(ids.project)]).toEqual([]);
  await eventually(() => filesContaining(server.dataDir, `Question b-${marker}`)).toEqual([]);
  await eventually(() => filesContaining(server.dataDir, `<h1>${marker}`)).toEqual([]);
});

test("retention removes old runs, and spares the baseline and newer runs", async () => {
  const { owner, ids } = await furnishProject(server, neighbours);
  const { api } = owner;
  const newer = await api.post("/projects/{project}/runs", { params: ids, body: { suite: ids.suite } });
  await untilStopped({ api, project: ids.project }, newer);
  const left = async () => (await api.get("/projects/{project}/runs", { params: ids })).items.map(({ id }) => id);
  const before = await left();
  expect(before).toEqual(expect.arrayContaining([newer.id, ids.approved, ids.run]));
  const longAgo = new Date(Date.now() - 31 * 86_400_000).toISOString();
  withD1((db) => db.prepare("UPDATE runs SET created_at = ? WHERE id IN (?, ?)").run(longAgo, ids.approved, ids.run));
  await api.patch("/projects/{project}", { params: ids, body: { retention_days: 30 } });
  await eventually(left).toEqual(before.filter((id) => id !== ids.run));
});

test("retention removes an experiment with the last of its runs", async () => {
  const { owner, ids } = await furnishProject(server, neighbours);
  const list = async (kind) => (await owner.api.get(`/projects/{project}/${kind}`, { params: ids })).items;
  const [{ variants }] = await list("experiments");
  const longAgo = new Date(Date.now() - 31 * 86_400_000).toISOString();
  const backdate = "UPDATE experiments SET about = json_set(about, '$.created_at', ?) WHERE id = ?";
  withD1((db) => db.prepare(backdate).run(longAgo, ids.experiment));
  for (const { run_id } of variants) {
    expect(await list("experiments")).toHaveLength(1);
    withD1((db) => db.prepare("UPDATE runs SET created_at = ? WHERE id = ?").run(longAgo, run_id));
    await owner.api.patch("/projects/{project}", { params: ids, body: { retention_days: 30 } });
    await eventually(async () => (await list("runs")).map(({ id }) => id)).not.toContain(run_id);
  }
  await eventually(() => list("experiments")).toEqual([]);
});

test("old runs stay readable after their connector and dataset are deleted", async () => {
  const { owner, ids, marker } = await furnishProject(server, neighbours);
  for (const kind of ["trigger", "schedule", "suite", "connector", "dataset"]) {
    await owner.api.delete(`/projects/{project}/${kind}s/{${kind}}`, { params: ids });
  }
  const { items } = await owner.api.get("/projects/{project}/runs/{run}/results", { params: ids });
  expect(items[0]).toMatchObject({ input: `Question a-${marker}`, status: "passed" });
  await eventually(() => filesContaining(server.dataDir, `<h1>${marker}`)).toEqual([]);
});
