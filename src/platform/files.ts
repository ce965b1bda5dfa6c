import type { Scrubber } from "../core/credentials/scrub.ts";
import type { Env } from "./env.ts";

/** Safe to interrupt and repeat. */
export async function removeFiles(env: Env, prefix: string): Promise<void> {
  for (let hasMore = true; hasMore; ) {
    const { objects, truncated } = await env.FILES.list({ prefix });
    if (objects.length > 0) await env.FILES.delete(objects.map((object) => object.key));
    hasMore = truncated;
  }
}

/** Masks secrets in a stored JSON file, if there is one. */
export async function maskFile(env: Env, key: string, scrubber: Scrubber): Promise<void> {
  const text = await (await env.FILES.get(key))?.text();
  const masked = text && JSON.stringify(scrubber.json(JSON.parse(text)));
  if (masked && masked !== text) await env.FILES.put(key, masked);
}
