import type { Client } from "../../client/client.ts";
import { invalid } from "../../core/errors.ts";
import { operatorTokenOf, requireMasterKey } from "../../host/master-key.ts";
import { requireStore } from "../../host/migrate.ts";
import type { GlobalOptions } from "../options.ts";
import { type EmbeddedOptions, openEmbedded } from "./embedded.ts";
import { patientClient } from "./patient-client.ts";
import { type Server, standingServer } from "./server.ts";

const LOCAL_ORGANIZATION = "Local";
const DEFAULT_PROJECT = "Default";
const CREDENTIALS = {
  PLUMBLINE_API_KEY: "an API key of the project",
  PLUMBLINE_OPERATOR_TOKEN: "the server's operator token",
};

/** One project of one server. */
export interface Session {
  api: Client;
  project: string;
  server: Server;
  /** Repeats the options that chose this project, for commands that are suggested. */
  options: GlobalOptions;
}

export interface SessionSettings extends EmbeddedOptions {
  /** Whether to start a store where there is none. */
  create?: boolean;
}

export async function withSession<Value>(
  options: GlobalOptions,
  settings: SessionSettings,
  work: (session: Session) => Promise<Value>,
): Promise<Value> {
  if (options.url) return work(await remoteSession(standingServer(options.url), options));
  return withOperator(options, settings, async (operator, server) =>
    work(await workspaceSession(operator, server, options)),
  );
}

export async function withOperator<Value>(
  options: GlobalOptions,
  { create, ...embedded }: SessionSettings,
  work: (operator: Client, server: Server) => Promise<Value>,
): Promise<Value> {
  if (options.url) {
    const server = standingServer(options.url);
    return work(patientClient(server, credential("PLUMBLINE_OPERATOR_TOKEN")), server);
  }
  if (!create) requireStore(options.data);
  const server = await openEmbedded(options.data, embedded);
  try {
    return await work(patientClient(server, operatorTokenOf(requireMasterKey(options.data))), server);
  } finally {
    await server.close();
  }
}

/** A project of the operator's own, made on first use. */
export async function workspaceSession(operator: Client, server: Server, options: GlobalOptions): Promise<Session> {
  const body = { organization: LOCAL_ORGANIZATION, project: options.project || DEFAULT_PROJECT };
  // The same request gives the same workspace, so it is safe to repeat.
  const headers = { "idempotency-key": "workspace" };
  const { key, project_id } = await operator.post("/operator/workspaces", { body, headers });
  return { api: patientClient(server, key), project: project_id, server, options };
}

async function remoteSession(server: Server, options: GlobalOptions): Promise<Session> {
  const api = patientClient(server, credential("PLUMBLINE_API_KEY"));
  const { organizations } = await api.get("/me", {});
  const projects = organizations.flatMap((organization) => organization.projects);
  const wanted = options.project;
  const project = projects.find(({ id, name }) => !wanted || id === wanted || name === wanted);
  if (project) return { api, project: project.id, server, options };
  const own = projects.map(({ id, name }) => `"${name}" (${id})`).join(", ");
  throw invalid(
    "wrong_project",
    `PLUMBLINE_API_KEY belongs to the project ${own}, not to "${wanted}". Check --project.`,
  );
}

export function credential(name: keyof typeof CREDENTIALS): string {
  const value = process.env[name]?.trim() ?? "";
  if (/^[\x21-\x7e]+$/.test(value)) return value;
  throw invalid("credential_missing", `With --url, set ${name} to ${CREDENTIALS[name]}.`);
}
