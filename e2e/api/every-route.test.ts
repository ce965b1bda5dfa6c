import { afterAll, expect, test } from "vitest";
import { hasRole, ROLES } from "../../src/core/contracts/common.ts";
import { join } from "../../src/testing/api/accounts.ts";
import { furnishProject, startNeighbours } from "../../src/testing/api/furnished-project.ts";
import { addressOf, operationsOf, send } from "../../src/testing/api/operations.ts";
import { sampleOf } from "../../src/testing/api/sample-requests.ts";
import { serverForFile } from "../../src/testing/lifetimes.ts";

// The routes come from the server's OpenAPI document. A new one is walked at once, and if it needs a body or a new
// kind of record, the last test fails until sample-requests.ts or furnished-project.ts has it.

const cookies = {};
const keys = {};

const bearer = (key) => ({ authorization: `Bearer ${key}` });

async function keyOf({ owner, ids }, role) {
  return bearer(
    (await owner.api.post("/projects/{project}/api-keys", { params: ids, body: { name: role, role } })).key,
  );
}

const server = await serverForFile({ openSignup: true });
const neighbours = await startNeighbours();
afterAll(neighbours.close);
const operations = await operationsOf(server);
const tenantRoutes = operations.filter(({ access }) => ROLES.includes(access));
const [ours, theirs] = await Promise.all([furnishProject(server, neighbours), furnishProject(server, neighbours)]);
for (const role of ROLES) {
  cookies[role] = { cookie: (await join(server, ours.owner, ours.ids.organization, role)).cookie };
  keys[role] = await keyOf(ours, role);
}

function requestOf(operation, ids) {
  const sample = sampleOf(operation, ids, neighbours);
  return { url: addressOf(server, operation, ids, sample), body: sample.body };
}

function call(operation, credentials, ids = ours.ids) {
  const { url, body } = requestOf(operation, ids);
  return send(operation.method, url, credentials, body);
}

async function expectStatus(status, routes, credentials) {
  expect(routes.length).toBeGreaterThan(0);
  for (const operation of routes) expect.soft((await call(operation, credentials)).status, operation.name).toBe(status);
}

test("every route declares who may call it, and few are outside a tenant", () => {
  const named = (access) =>
    operations
      .filter((operation) => operation.access === access)
      .map(({ name }) => name)
      .sort();
  expect(named("public")).toEqual([
    "GET /health",
    "GET /sign-in-options",
    "POST /hooks/{trigger}",
    "POST /invitations/preview",
  ]);
  expect(named("authenticated")).toEqual([
    "GET /me",
    "GET /metrics",
    "GET /organizations",
    "POST /invitations/accept",
    "POST /organizations",
  ]);
  for (const { name, path, access } of operations) {
    if (/^\/(projects\/\{project\}|organizations\/\{organization\})/.test(path))
      expect.soft(ROLES, name).toContain(access);
    else if (path.startsWith("/operator/")) expect.soft(access, name).toBe("operator");
    else if (path.startsWith("/otlp/")) expect.soft(access, name).toBe("ingest");
    else expect.soft(["public", "authenticated"], name).toContain(access);
  }
});

test("the declared roles are those of the documented table", () => {
  const table = [
    [/^DELETE \/organizations\/\{organization\}$/, "owner"],
    [/^GET .*\/(api-keys|invitations|audit-log|socket)/, "admin"],
    [/^GET |^DELETE .*\/membership$|^POST .*\/(comparisons|approval-forecasts|\{connector\}\/preview)$/, "viewer"],
    [/^POST .*\/(\{connector\}\/(test|playground)|\{judge\}\/test|baselines\/import)$/, "member"],
    [
      / \/projects\/\{project\}\/(datasets|draftings|drafting-forecasts|evaluators|suites|runs|run-forecasts|experiments|experiment-forecasts|comparisons)\b/,
      "member",
    ],
    [/./, "admin"],
  ];
  for (const { name, access } of tenantRoutes)
    expect.soft(access, name).toBe(table.find(([rule]) => rule.test(name))[1]);
});

test.each([
  ["no credentials", {}],
  ["an unknown key", bearer("plk_unknown")],
  ["a made-up cookie", { cookie: "plumbline.session_token=made.up" }],
])("%s: 401", (_, credentials) =>
  expectStatus(
    401,
    operations.filter(({ access }) => access !== "public"),
    credentials,
  ),
);

test("another tenant's key or cookie: 404", async () => {
  await expectStatus(404, tenantRoutes, await keyOf(theirs, "owner"));
  await expectStatus(404, tenantRoutes, { cookie: theirs.owner.cookie });
});

test("the operator's routes are closed to tenants, and tenants' routes to the operator's token", async () => {
  const operatorRoutes = operations.filter(({ access }) => access === "operator");
  await expectStatus(404, operatorRoutes, keys.owner);
  await expectStatus(404, operatorRoutes, cookies.owner);
  await expectStatus(401, tenantRoutes, bearer(server.operatorToken));
});

test("another tenant's id under one's own project, in the path, query or body: 404", async () => {
  let tried = 0;
  for (const operation of tenantRoutes) {
    const own = JSON.stringify(requestOf(operation, ours.ids));
    for (const [kind, id] of Object.entries(theirs.ids)) {
      const mixed = { ...ours.ids, [kind]: id };
      if (JSON.stringify(requestOf(operation, mixed)) === own) continue;
      const { status, text } = await call(operation, cookies.owner, mixed);
      expect.soft(status, `${operation.name} with their ${kind}: ${text.slice(0, 300)}`).toBe(404);
      tried += 1;
    }
  }
  expect(tried).toBeGreaterThan(tenantRoutes.length);
});

test("the samples leave out no field that names a record", () => {
  for (const operation of tenantRoutes) {
    const references = operation.fields.filter((field) => field.replace(/_id$/, "") in ours.ids);
    const given = Object.keys(sampleOf(operation, ours.ids, neighbours).body ?? {});
    // Three hold values of their own, and a relay's name means something only in one's own project.
    expect
      .soft([...given, "case", "version", "relay", "trace"], operation.name)
      .toEqual(expect.arrayContaining(references));
  }
});

test("nothing that one can read shows another tenant's records", async () => {
  const hidden = [theirs.marker, ...Object.values(theirs.ids).filter((id) => id.includes("_"))];
  for (const operation of operations.filter(({ method }) => method === "GET")) {
    const { text } = await call(operation, cookies.owner);
    expect
      .soft(
        hidden.filter((id) => text.includes(id)),
        operation.name,
      )
      .toEqual([]);
  }
});

test.each(["viewer", "member", "admin"])("a %s, by cookie or key, gets 403 above that role", async (role) => {
  const above = tenantRoutes.filter(({ access }) => !hasRole(role, access));
  await expectStatus(403, above, cookies[role]);
  await expectStatus(403, above, keys[role]);
});

test("a cookie sent from another site's page changes nothing and opens no socket", async () => {
  const guarded = tenantRoutes.filter(({ method, path }) => method !== "GET" || /\/(live|socket)$/.test(path));
  await expectStatus(403, guarded, { ...cookies.owner, origin: "https://example.com" });
});

// Last, since it deletes everything. It shows that the refusals above were not those of broken requests.
test("the declared role is enough for the same requests", async () => {
  // What depends on a record goes before it.
  const deletions = [
    "/reviews/",
    "/baselines/",
    "/runs/",
    "/triggers/",
    "/schedules/",
    "/suites/",
    "}/",
    "/projects/",
    "/",
  ];
  const turn = ({ method, path }) => {
    if (method !== "DELETE") return method === "GET" ? 0 : 1;
    return 2 + deletions.findIndex((part) => path.includes(part));
  };
  const file = await ours.owner.api.get("/projects/{project}/baselines/{baseline}/file", { params: ours.ids });
  const uploads = { "POST /projects/{project}/baselines/import": await file.text() };
  for (const operation of tenantRoutes.toSorted((a, b) => turn(a) - turn(b))) {
    const { url, body = uploads[operation.name] } = requestOf(operation, ours.ids);
    const { status, text } = await send(operation.method, url, cookies[operation.access], body);
    // Left in place, they would make deleting their suite an admin's job.
    if (/^POST .*\/(triggers|schedules)$/.test(operation.name)) {
      await send("DELETE", `${url.toString().split("?")[0]}/${JSON.parse(text).id}`, cookies.admin);
    }
    // A conflict is about the record's state, so the request got past every check of access.
    expect.soft(status < 300 || status === 409, `${operation.name}: ${text.slice(0, 300)}`).toBe(true);
  }
});
