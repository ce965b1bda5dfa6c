import type { Client } from "../../client/client.ts";
import { eachItem } from "../../client/pages.ts";
import { quotasSchema } from "../../core/contracts/identity.ts";
import type { Link } from "../../core/contracts/operator.ts";
import { validate } from "../../core/validation/validate.ts";
import type { Server } from "../connection/server.ts";
import { withOperator, workspaceSession } from "../connection/session.ts";
import { DEFAULT_PORT, type GlobalOptions } from "../options.ts";
import { note, oneLine, print, table } from "../terminal.ts";

interface LinkOptions extends GlobalOptions {
  publicUrl?: string;
}

export function setupLink(options: LinkOptions): Promise<void> {
  return printLink(options, (operator) => operator.post("/operator/setup-links", {}));
}

export function signInLink(options: LinkOptions): Promise<void> {
  return printLink(options, async (operator, server) => {
    const { project } = await workspaceSession(operator, server, options);
    return operator.post("/operator/sign-in-links", { body: { project } });
  });
}

export function resetPassword(email: string, options: LinkOptions): Promise<void> {
  return printLink(options, (operator) => operator.post("/operator/password-resets", { body: { email } }));
}

export function organizations(options: GlobalOptions): Promise<void> {
  return withOperator(options, {}, async (operator) => {
    const all = await Array.fromAsync(
      eachItem((cursor) => operator.get("/operator/organizations", { query: { cursor } })),
    );
    print(
      table([["Id", "Created", "Name"], ...all.map(({ id, created_at, name }) => [id, created_at, oneLine(name)])]),
    );
  });
}

export function quotas(organization: string, options: GlobalOptions & { set?: Record<string, string> }): Promise<void> {
  const amounts = Object.entries(options.set ?? {}).map(([name, text]) => [
    name,
    /^\d+$/.test(text) ? Number(text) : text,
  ]);
  const body = validate(quotasSchema.partial(), Object.fromEntries(amounts));
  return withOperator(options, {}, async (operator) => {
    const params = { organization };
    const report = options.set
      ? await operator.patch("/operator/organizations/{organization}/quotas", { params, body })
      : await operator.get("/operator/organizations/{organization}/quotas", { params });
    print(JSON.stringify(report, null, 2));
  });
}

function printLink(options: LinkOptions, create: (operator: Client, server: Server) => Promise<Link>): Promise<void> {
  return withOperator(options, {}, async (operator, server) => {
    const link = await create(operator, server);
    const { origin, pathname, search, hash } = new URL(link.url);
    // With no server running, the link would name a port that closes with this command.
    const base = options.publicUrl ?? (server.standing ? origin : `http://127.0.0.1:${DEFAULT_PORT}`);
    print(base + pathname + search + hash);
    note(`It works once, until ${link.expires_at}${server.standing ? "" : ", when the server is running"}.`);
  });
}
