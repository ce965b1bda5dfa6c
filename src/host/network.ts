import { BlockList, isIP } from "node:net";
import { invalid } from "../core/errors.ts";

export const LOOPBACK_RANGES = ["127.0.0.0/8", "::1/128"];

/** What a command may call on its user's own machine and network. */
export const LOCAL_RANGES = [
  ...LOOPBACK_RANGES,
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "100.64.0.0/10",
  "fc00::/7",
];

/** Cloud providers hand out a machine's credentials here. */
export const LINK_LOCAL_RANGES = ["169.254.0.0/16", "fe80::/10"];

/** Checks a range as typed after `--allow-network`. A lone address stands for itself. */
export function parseRange(text: string): string {
  const [address = "", prefix, ...rest] = text.trim().split("/");
  const bits = isIP(address) === 4 ? 32 : 128;
  const length = prefix === undefined ? bits : /^\d{1,3}$/.test(prefix) ? Number(prefix) : Number.NaN;
  if (!isIP(address) || address.includes("%") || rest.length > 0 || !(length <= bits)) {
    throw invalid("invalid_range", `"${text}" is not an address range. Write it like 10.0.0.0/8 or 127.0.0.1.`);
  }
  // workerd lets the narrower of an allowed and a denied range win, so a range inside a denied one must stop here.
  if (LINK_LOCAL_RANGES.some((range) => contains(range, address))) {
    throw invalid("invalid_range", `${text} is link-local, and link-local addresses are never allowed.`);
  }
  return `${address}/${length}`;
}

function contains(range: string, address: string): boolean {
  const [base = "", prefix] = range.split("/");
  const list = new BlockList();
  list.addSubnet(base, Number(prefix), familyOf(base));
  return list.check(address, familyOf(address));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 4 ? "ipv4" : "ipv6";
}
