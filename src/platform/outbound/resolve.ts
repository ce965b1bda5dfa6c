import ipaddr from "ipaddr.js";
import type { Env } from "../env.ts";

/** Throws, as a failed connection would, when the name has no address: unchecked, it must not be called. */
export async function resolveName(env: Env, name: string): Promise<string[]> {
  const answers = env.RESOLVER ? await askMachine(env.RESOLVER, name) : await askPublicResolver(name);
  // Answers can hold the targets of CNAME records too.
  const addresses = answers.filter((answer) => ipaddr.isValid(answer));
  if (addresses.length === 0) throw new TypeError(`DNS lookup failed: ${name} has no address.`);
  return addresses;
}

async function askMachine(resolver: Fetcher, name: string): Promise<string[]> {
  const response = await resolver.fetch(`http://resolver/?${new URLSearchParams({ name })}`);
  return response.json();
}

/** One question after the other, since a Caller has a single connection to spare for each call. */
async function askPublicResolver(name: string): Promise<string[]> {
  const { resolve4, resolve6 } = await import("node:dns/promises");
  return [...(await resolve4(name).catch(noneIfAbsent)), ...(await resolve6(name).catch(noneIfAbsent))];
}

function noneIfAbsent(error: { code?: string }): string[] {
  if (error.code === "ENOTFOUND" || error.code === "ENODATA") return [];
  throw new TypeError(`DNS lookup failed (${error.code}).`);
}
