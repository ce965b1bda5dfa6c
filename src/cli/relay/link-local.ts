import { lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";
import { invalid } from "../../core/errors.ts";
import { METADATA_RANGES } from "../../core/request/metadata-ranges.ts";

const linkLocal = new BlockList();
for (const [network = "", bits] of METADATA_RANGES.map((range) => range.split("/"))) {
  linkLocal.addSubnet(network, Number(bits), familyOf(network));
}

/** Checks the very addresses that the connection then uses. */
export const guardedLookup: LookupFunction = (name, options, done) =>
  lookup(name, options, (error, found, family) => {
    try {
      if (!error) for (const one of [found].flat()) assertNotLinkLocal(typeof one === "string" ? one : one.address);
    } catch (refusal) {
      return done(refusal as Error, []);
    }
    done(error, found, family);
  });

export function assertNotLinkLocal(host: string): void {
  if (!isIP(host) || !linkLocal.check(host, familyOf(host))) return;
  throw invalid("address_not_allowed", `${host} is a link-local or cloud metadata address, which a relay never calls.`);
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
