import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { databasePath } from "../../src/host/migrate.ts";
import { PACKAGE_FILES } from "../../src/host/package-files.ts";
import { openSqlite } from "../../src/host/sqlite.ts";
import { endpoint, startCommand, suiteFiles, workspace } from "../../src/testing/cli/cli.ts";
import { startTestServer } from "../../src/testing/server/server.ts";

const ADDRESS = /(?<=is serving )http:\S+/;

async function storeWithSecret() {
  const bot = await endpoint((request) => ({ answer: request.headers["x-key"] === "the-secret" ? "ok" : "no" }));
  const connector = {
    url: bot.url,
    headers: [{ name: "X-Key", value: "${KEY}" }],
    response: { actual_output: "answer" },
  };
  const folder = workspace(suiteFiles("", 3, { connector }));
  expect((await folder.run("run suite.yaml --output before.json", { KEY: "the-secret" })).code).toBe(0);
  return folder;
}

test("serve prints the owner's link at its public address, keeps off loopback, and stops cleanly", async () => {
  const bot = await endpoint();
  const folder = workspace(suiteFiles(bot.url, 1));
  const server = folder.start("serve --port 0 --public-url https://evals.example.com");
  const url = await server.printed(ADDRESS);
  await server.printed(/https:\/\/evals\.example\.com\/setup#/);
  expect((await fetch(url)).headers.get("content-type")).toContain("text/html");
  expect((await fetch(`${url}/cdn-cgi/local/explorer`)).status).toBe(404);

  const through = await folder.run("run suite.yaml");
  expect(through.stdout + through.stderr).toContain("--allow-network");
  expect(bot.requests).toEqual([]);
  for (const command of ["serve --port 0", "backup b.tar.gz"]) {
    expect(await folder.run(command)).toMatchObject({ code: 2, stderr: expect.stringContaining("in use") });
  }
  const clash = await folder.run(`serve --data other --port ${new URL(url).port}`);
  expect(clash).toMatchObject({ code: 2, stderr: expect.stringContaining("--port") });

  server.process.kill("SIGTERM");
  expect((await server.ended).code).toBe(0);
  expect(existsSync(join(folder.path, ".plumbline/owner.json"))).toBe(false);
});

test("the demo shows a real regression once, and its link signs in to the project", async () => {
  const folder = workspace();
  const first = folder.start("serve --demo --port 0");
  const link = await first.printed(/(?<=link:\s+)http\S+(?=\n)/);
  const reply = await fetch(link, { redirect: "manual" });
  const cookie = reply.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const project = new URL(reply.headers.get("location") ?? "", link).pathname;
  const list = async (kind) =>
    (await (await fetch(new URL(`/api/v1${project}/${kind}`, link), { headers: { cookie } })).json()).items;
  const items = (await list("runs")).filter((run) => run.labels.release);
  expect(await list("connectors?active=true")).toHaveLength(3);
  expect(items.map((run) => run.labels.release)).toEqual(["next", "current"]);
  expect(items[0].verdict).toMatchObject({ outcome: "fail", codes: expect.arrayContaining(["confirmed"]) });
  first.process.kill("SIGINT");
  expect((await first.ended).stdout).toMatch(/FAILED[\s\S]*allows loopback/);

  const second = folder.start("serve --demo --port 0");
  await second.printed(/one-time link/);
  second.process.kill("SIGINT");
  expect((await second.ended).stdout).not.toContain("FAILED");
});

test("a restored backup has the same results, and secrets that still work", async () => {
  const folder = await storeWithSecret();
  expect((await folder.run("backup b.tar.gz")).code).toBe(0);
  expect(statSync(join(folder.path, "b.tar.gz")).mode & 0o777).toBe(0o600);
  expect(await folder.run("restore b.tar.gz")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already holds"),
  });

  const archive = readFileSync(join(folder.path, "b.tar.gz"));
  folder.write({ "cut.tar.gz": archive.subarray(0, archive.length - 200) });
  for (const bad of ["cut.tar.gz", "cases.csv"]) {
    expect(await folder.run(`restore ${bad} --data copy`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(bad),
    });
  }
  expect((await folder.run("restore b.tar.gz --data copy")).code).toBe(0);
  await folder.run("resume 1 --data copy --output after.json");
  expect(folder.json("after.json")).toEqual(folder.json("before.json"));
  expect((await folder.run("run bot --data copy")).code).toBe(0);

  await folder.run("backup keyless.tar.gz --no-key");
  await folder.run("restore keyless.tar.gz --data keyless");
  expect(await folder.run("run bot --data keyless")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("master key"),
  });
});

test("a store from a newer version is refused", async () => {
  const folder = await storeWithSecret();
  const database = openSqlite(databasePath(join(folder.path, ".plumbline")));
  database.exec("INSERT INTO d1_migrations (name) VALUES ('9999_future.sql')");
  database.close();
  for (const command of ["run bot", "serve --port 0"]) {
    expect(await folder.run(command)).toMatchObject({ code: 2, stderr: expect.stringContaining("newer version") });
  }
});

test("the operator rotates the master key, sets quotas and makes links", async () => {
  const folder = await storeWithSecret();
  const oldKey = folder.read(".plumbline/master.key").trim();
  expect((await folder.run("operator rotate-key")).code).toBe(0);
  expect(folder.read(".plumbline/master.key")).not.toContain(oldKey);
  expect((await folder.run("run bot")).code).toBe(0);

  const [organization] = /org_\w+/.exec((await folder.run("operator organizations")).stdout) ?? [];
  const quotas = await folder.run(`operator quotas ${organization} --set open_calls=7`);
  expect(JSON.parse(quotas.stdout).limits.open_calls).toBe(7);
  expect((await folder.run("operator setup-link")).stdout).toMatch(/^http:\/\/127\.0\.0\.1:8787\/setup#/);
  expect((await folder.run("operator reset-password nobody@example.com")).code).toBe(2);
});

test("the smoke test passes against a healthy server", async () => {
  const server = await startTestServer();
  onTestFinished(server.stop);
  const free = createServer().listen(0, "127.0.0.1");
  await once(free, "listening");
  const { port } = free.address() as { port: number };
  free.close();
  const args = `scripts/smoke/main.ts ${server.url} --endpoint http://127.0.0.1:${port} --port ${port} --slow 3`;
  const { code, stdout } = await startCommand(args.split(" "), PACKAGE_FILES.root, {
    PLUMBLINE_OPERATOR_TOKEN: server.operatorToken,
  }).ended;
  expect(code, stdout).toBe(0);
  expect(stdout.match(/^ok /gm)).toHaveLength(9);
});
