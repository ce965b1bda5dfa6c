import type { Dependent } from "../../../core/contracts/record.ts";
import type { Env } from "../../env.ts";
import type { Scope } from "../../scope.ts";
import type { AnyCall, Endpoint } from "../endpoint.ts";
import { replyWith, withField } from "./record-routes.ts";

export type LoadUsage = (
  env: Env,
  scope: Scope,
) => Promise<{ dependentsOf(kind: string, record: { id: string; name: string }): Dependent[] }>;

/** The path names the kind of record: `/projects/{project}/datasets` holds those of the kind `dataset`. */
export function withUsedBy({ contract, handle }: Endpoint, loadUsage: LoadUsage): Endpoint {
  const form = contract.method === "GET" && replyWith("used_by", contract);
  if (!form || !contract.path.startsWith("/projects/")) return { contract, handle };
  const kind = contract.path.split("/")[3]?.replace(/s$/, "") ?? "project";
  async function read(call: AnyCall): Promise<unknown> {
    const [reply, usage] = await Promise.all([handle(call), loadUsage(call.env, call.scope as Scope)]);
    return withField<Dependent>(reply, form as "record" | "page", (item) => ({
      used_by: usage.dependentsOf(kind, item),
    }));
  }
  return { contract, handle: read };
}
