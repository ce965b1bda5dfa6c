import type { Env } from "./env.ts";

/** Safe to interrupt and repeat. */
export async function removeFiles(env: Env, prefix: string): Promise<void> {
  for (let hasMore = true; hasMore; ) {
    const { objects, truncated } = await env.FILES.list({ prefix });
    if (objects.length > 0) await env.FILES.delete(objects.map((object) => object.key));
    hasMore = truncated;
  }
}
