import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { operatorOf } from "../../src/testing/api/accounts.ts";
import { problem } from "../../src/testing/api/problem.ts";
import { resultsOf, untilStopped } from "../../src/testing/api/runs.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { filesContaining } from "../../src/testing/server/store-files.ts";

const DATASETS = "/projects/{project}/datasets";
const DATASET = "/projects/{project}/datasets/{dataset}";
const QUOTAS = "/operator/organizations/{organization}/quotas";

const server = await serverForFile();

const storedBytes = async (team) => (await operatorOf(server).get(QUOTAS, { params: team })).usage.stored_bytes;
const rowsOf = (text, count) => `id,input\n${Array.from({ length: count }, (_, n) => `q${n},${text}\n`).join("")}`;
const save = (team, upload) => team.api.put(DATASETS, { params: team, query: { name: "Cases" }, upload });

async function expectNoTrace(text) {
  await expect.poll(() => filesContaining(server.dataDir, text), { timeout: 20_000 }).toEqual([]);
}

test("a fault in the last row leaves nothing behind, and the version before it as it was", async () => {
  const team = await server.newProject();
  const faulty = `${rowsOf("never-kept", 3000)}q0,again`;
  await expect(save(team, faulty)).rejects.toMatchObject(problem(400, "duplicate_id"));
  expect((await team.api.get(DATASETS, { params: team })).items).toEqual([]);
  expect(await storedBytes(team)).toBe(0);

  const { changed: _, warnings: __, ...before } = await save(team, rowsOf("kept", 10));
  await expect(save(team, faulty)).rejects.toMatchObject(problem(400, "duplicate_id"));
  expect((await team.api.get(DATASETS, { params: team })).items).toEqual([{ ...before, used_by: [] }]);
  expect(await storedBytes(team)).toBe(before.stored_bytes);
  await expectNoTrace("never-kept");
});

test.each([
  ["datasets?name=Big", 100_000_001, "100 MB"],
  ["datasets/Small/documents?name=big.pdf", 25_000_001, "25 MB"],
])("an upload to %s past its limit is refused before it is sent", async (path, length, limit) => {
  const team = await server.newProject();
  await team.api.post(DATASETS, { params: team, body: { name: "Small" } });
  const headers = { authorization: `Bearer ${team.apiKey}`, "content-length": length };
  const sending = request(`${server.url}/api/v1/projects/${team.project}/${path}`, { method: "POST", headers });
  sending.write("input\n");
  const response = await new Promise((resolve, reject) => sending.on("response", resolve).on("error", reject));
  expect([response.statusCode, String(Buffer.concat(await response.toArray()))]).toEqual([
    413,
    expect.stringContaining(limit),
  ]);
  sending.destroy();
});

test("one case too many is refused, and nothing is stored", async () => {
  const team = await server.newProject();
  await expect(save(team, rowsOf("a", 250_001))).rejects.toMatchObject(problem(413, "too_many_cases"));
  expect(await storedBytes(team)).toBe(0);
});

test("cases and documents count against the quota until they are deleted", async () => {
  const team = await server.newProject();
  await operatorOf(server).patch(QUOTAS, { params: team, body: { stored_bytes: 50_000 } });
  const overQuota = problem(413, "storage_quota_exceeded");
  await expect(save(team, rowsOf("over-quota", 5000))).rejects.toMatchObject(overQuota);
  const saved = await save(team, rowsOf("to-be-deleted", 100));
  const params = { project: team.project, dataset: saved.id };
  const add = (upload) => team.api.post(`${DATASET}/documents`, { params, query: { name: "a.txt" }, upload });
  await add("to-be-deleted");
  await add("to-be-deleted");
  await expect(add("over-quota".repeat(5000))).rejects.toMatchObject(overQuota);
  expect(await storedBytes(team)).toBe(saved.stored_bytes + 13);
  expect(filesContaining(server.dataDir, "to-be-deleted")).toHaveLength(2);

  await team.api.delete(DATASET, { params });
  expect(await storedBytes(team)).toBe(0);
  await expectNoTrace("to-be-deleted");
  await expectNoTrace("over-quota");
});

test("a suite maps columns its own way, and its run outlives the dataset", async () => {
  const team = await server.newProject();
  const endpoint = await startMock(({ body }) => ({ answer: body }));
  const { id } = await save(team, "key,Frage,Reply Language,n:number\nk1,Wo?,de,3");
  const definition = (columns) => ({
    name: "Mapped",
    connector: {
      url: endpoint.url,
      body: '["{{input}}","{{reply_language}}","{{count}}"]',
      response: { actual_output: "answer" },
    },
    dataset: { id, columns },
  });
  const start = (columns) =>
    team.api.post("/projects/{project}/runs", { params: team, body: { suite: definition(columns) } });
  await expect(start({ input: "Frage", count: "n", critical: "key" })).rejects.toThrow('Case 1, column "key"');
  const run = await untilStopped(team, await start({ id: "key", input: "Frage", count: "n" }));
  await endpoint.close();
  await team.api.delete(DATASET, { params: { project: team.project, dataset: id } });
  expect(await resultsOf(team, run)).toMatchObject([{ case_id: "k1", input: "Wo?", actual_output: '["Wo?","de",3]' }]);
});

test("a sweep that release 0.1.0 left planned is carried out by the janitor", async () => {
  const team = await server.newProject();
  const sweep = { scope: { organizationId: team.organization, projectId: team.project }, datasetId: "ds_gone" };
  const classes = Object.keys(parse(readFileSync("wrangler.toml", "utf8")).exports);
  const workerFile = join(server.dataDir, "earlier.js");
  writeFileSync(
    workerFile,
    `import { DurableObject } from "cloudflare:workers";
    class Earlier extends DurableObject {
      async plan(sweep) {
        this.ctx.storage.kv.put(sweep.datasetId, { ...sweep, dueAt: Date.now() });
        await this.ctx.storage.setAlarm(Date.now());
      }
      alarm() { return this.ctx.storage.setAlarm(Date.now() + 500); }
    }
    ${classes.map((name) => `export class ${name} extends Earlier {}`).join("\n")}
    export default {
      async fetch(request, env) {
        await env.FILES.put("projects/${team.project}/datasets/ds_gone/chunk", await request.text());
        await env.DATASET_SWEEPERS.getByName("${team.project}").plan(${JSON.stringify(sweep)});
        return new Response();
      },
    };`,
  );
  await server.restart({ workerFile });
  await fetch(server.url, { method: "POST", body: "left-by-a-crash" });
  expect(filesContaining(server.dataDir, "left-by-a-crash")).toHaveLength(1);
  await server.restart();
  await expectNoTrace("left-by-a-crash");
});
