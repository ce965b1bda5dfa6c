import { AppError, invalid } from "../../../core/errors.ts";
import { canonicalJson } from "../../../core/json.ts";
import { database } from "../../db/database.ts";
import { hashToken } from "../../secrets/tokens.ts";
import type { AnyCall, Endpoint } from "../endpoint.ts";
import { claim } from "./claim.ts";
import { deleteClaim } from "./queries.ts";
import { replyWith, withField } from "./record-routes.ts";

/** What changes with no edit, or is only in the reply to a create. */
const NOT_EDITED = /^(last_|next_|secret$)/;
/** Frees a record whose save died. */
const CLAIM_MS = 30_000;

/** A record with `updated_at` changes when that does, so a new secret counts and a new test result does not. */
function etagOf(record: object): string {
  const edited = Object.entries(record).filter(([key]) => !NOT_EDITED.test(key));
  const state = "updated_at" in record ? record.updated_at : Object.fromEntries(edited);
  return `"${hashToken(canonicalJson(state)).slice(0, 20)}"`;
}

export function withEtags({ contract, handle }: Endpoint): Endpoint {
  const form = replyWith("etag", contract);
  if (!form) return { contract, handle };
  return { contract, handle: async (call) => withField(await handle(call), form, (item) => ({ etag: etagOf(item) })) };
}

/** With `If-Match`, the change is made only if `reader` still gives that tag. */
export function refusingStale({ contract, handle }: Endpoint, reader: Endpoint | undefined): Endpoint {
  async function handleIfMatch(call: AnyCall): Promise<unknown> {
    const header = call.request.headers.get("if-match");
    if (header === null) return handle(call);
    if (!reader) throw invalid("no_etag", "This route changes no record that has an ETag. Leave out If-Match.");
    const db = database(call.env);
    const read = async () => (await reader.handle({ ...call, query: reader.contract.query?.parse({}) })) as object;
    // By id, since a path may name a record by its name too.
    const { id }: { id?: string } = await read();
    const key = hashToken(JSON.stringify([call.scope, reader.contract.path, id]));
    await claim(db, call.scope, key, CLAIM_MS);
    try {
      if (!matches(header, etagOf(await read()))) {
        throw new AppError("stale", "stale_record", "This was changed after you read it. Read it again, then save.");
      }
      return await handle(call);
    } finally {
      await deleteClaim(db, key);
    }
  }
  return { contract, handle: contract.method === "GET" ? handle : handleIfMatch };
}

/** Cloudflare marks a tag as weak when it compresses the reply, and a shell drops its quotes. */
function matches(header: string, etag: string): boolean {
  return header.split(",").some((tag) => ["*", etag.slice(1, -1)].includes(tag.trim().replace(/^W\/|"/g, "")));
}
