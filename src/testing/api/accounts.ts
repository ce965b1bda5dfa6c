import { randomUUID } from "node:crypto";
import { type Client, createClient } from "../../client/client.ts";
import type { Role } from "../../core/contracts/common.ts";
import { AUTH_PREFIX } from "../../core/contracts/route.ts";
import type { TestServer } from "../server/server.ts";

type Server = Pick<TestServer, "url" | "operatorToken">;

export interface TestUser {
  /** Sends the cookie. */
  api: Client;
  /** The value of a `Cookie` header. */
  cookie: string;
  email: string;
  password: string;
}

export interface TestTeam {
  owner: TestUser;
  organization: string;
  project: string;
}

const PASSWORD = "correct horse battery";

export function newEmail(): string {
  return `${randomUUID().slice(0, 8)}@example.com`;
}

export function operatorOf(server: Server): Client {
  return createClient({ baseUrl: server.url, apiKey: server.operatorToken });
}

export function postAuth(
  server: Server,
  path: string,
  body: object,
  headers: Record<string, string> = {},
): Promise<Response> {
  const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  return fetch(server.url + AUTH_PREFIX + path, { ...init, body: JSON.stringify(body) });
}

export function cookieOf(response: Response): string {
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

export function clientWithCookie(server: Server, cookie: string): Client {
  return createClient({
    baseUrl: server.url,
    fetch: (url, init) => fetch(url, { ...init, headers: [...new Headers(init?.headers), ["cookie", cookie]] }),
  });
}

export function tokenOf(link: { url: string }): string {
  return new URL(link.url).hash.replace("#token=", "");
}

/** Once for each server. The first owner also owns every project that `server.newProject` makes. */
export async function firstOwner(server: Server): Promise<TestUser> {
  const link = await operatorOf(server).post("/operator/setup-links", {});
  return enter(server, "/setup", { email: newEmail(), token: tokenOf(link) });
}

/** Needs a server with `openSignup`. */
export function signUp(server: Server, email: string = newEmail()): Promise<TestUser> {
  return enter(server, "/sign-up/email", { email });
}

/** A new person, invited by `admin`. */
export async function join(server: Server, admin: TestUser, organization: string, role: Role): Promise<TestUser> {
  const { token, email } = await admin.api.post("/organizations/{organization}/invitations", {
    params: { organization },
    body: { email: newEmail(), role },
  });
  return enter(server, "/sign-up/email", { email, invitation: token });
}

/** A new person with an organization and a project of their own. Needs a server with `openSignup`. */
export async function newTeam(server: Server): Promise<TestTeam> {
  const owner = await signUp(server);
  const { id: organization } = await owner.api.post("/organizations", { body: { name: "Team" } });
  const { id: project } = await owner.api.post("/organizations/{organization}/projects", {
    params: { organization },
    body: { name: "Project" },
  });
  return { owner, organization, project };
}

async function enter(
  server: Server,
  path: string,
  fields: Record<string, string> & { email: string },
): Promise<TestUser> {
  const response = await postAuth(server, path, { name: "Test Person", password: PASSWORD, ...fields });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  const cookie = cookieOf(response);
  return { api: clientWithCookie(server, cookie), cookie, email: fields.email, password: PASSWORD };
}
