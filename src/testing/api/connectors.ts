import type { Connector, ConnectorInput } from "../../core/contracts/connector.ts";
import type { TestResult } from "../../core/contracts/connector-test.ts";
import type { Tenant } from "../server/server.ts";

/** Tests also send what the schema refuses. */
type Loose = Record<string, unknown>;

/** A test of unsaved values. By default the answer is at `answer`. */
export function tryConnector({ api, project }: Tenant, definition: Loose, sample: Loose = {}): Promise<TestResult> {
  const connector = { url: "", response: { actual_output: "answer" }, ...definition };
  return api.post("/projects/{project}/connectors/test", { params: { project }, body: { connector, ...sample } });
}

export function saveConnector({ api, project }: Tenant, definition: Loose): Promise<Connector> {
  const body = {
    name: `connector ${crypto.randomUUID()}`,
    url: "",
    response: { actual_output: "answer" },
    ...definition,
  };
  return api.post("/projects/{project}/connectors", { params: { project }, body });
}

/** Saves, tests and activates. */
export async function activeConnector(tenant: Tenant, definition: Loose, sample: Loose = {}): Promise<Connector> {
  const params = { project: tenant.project, connector: (await saveConnector(tenant, definition)).id };
  await tenant.api.post("/projects/{project}/connectors/{connector}/test", { params, body: sample });
  return tenant.api.post("/projects/{project}/connectors/{connector}/activate", { params });
}

/** A connector as it was read, in the form that replaces it. */
export function editable(connector: Connector): ConnectorInput {
  const {
    id,
    active,
    activation_blocker,
    last_test,
    variables,
    file_columns,
    uses_input,
    warnings,
    etag,
    used_by,
    created_at,
    updated_at,
    ...input
  } = connector;
  return input;
}
