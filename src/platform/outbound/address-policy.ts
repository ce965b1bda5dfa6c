import ipaddr from "ipaddr.js";
import { METADATA_RANGES } from "../../core/request/metadata-ranges.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

export interface AddressPolicy {
  /** Ranges that the operator has opened. */
  allowed: Range[];
  resolve(name: string): Promise<string[]>;
}

const INTERNAL_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|svc|arpa)$/;
const LOOPBACK_NAME = /(^|\.)localhost$/;
const NEVER = METADATA_RANGES.join();
const GLOBAL_IPV6 = "2000::/3";

/** Reads CIDR blocks or single addresses, separated by commas. */
export function parseRanges(list: string): Range[] {
  const items = list.split(",").map((item) => item.trim());
  return items.filter(Boolean).map((item) => {
    if (item.includes("/")) return ipaddr.parseCIDR(item);
    const address = ipaddr.parse(item);
    return [address, address.kind() === "ipv4" ? 32 : 128];
  });
}

/**
 * Why `url` may not be called, or `null` if it may. The URL parser has by now
 * turned every spelling of an address (decimal, octal, hex, short) into the usual one.
 */
export async function refusalOf(url: URL, policy: AddressPolicy): Promise<string | null> {
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    return `Only http and https addresses can be called, not "${url.protocol}".`;
  }
  const host = url.hostname.replace(/^\[|\]$|(?<!\.)\.+$/g, "");
  if (ipaddr.isValid(host)) return addressRefusal(host, `${host} is`, policy);
  if (LOOPBACK_NAME.test(host)) {
    // Either loopback will do, since the network filter drops the other.
    const subject = `${host} is`;
    return addressRefusal("::1", subject, policy) && addressRefusal("127.0.0.1", subject, policy);
  }
  if (INTERNAL_NAME.test(host) && policy.allowed.length === 0) return `${host} is an internal name. ${advice("CIDR")}`;
  for (const address of await policy.resolve(host)) {
    const refusal = addressRefusal(address, `${host} resolves to ${address}, which is`, policy);
    if (refusal) return refusal;
  }
  return null;
}

function addressRefusal(text: string, subject: string, { allowed }: AddressPolicy): string | null {
  const address = unwrap(ipaddr.parse(text));
  if (isWithin(address, parseRanges(NEVER))) {
    return `${subject} a link-local or cloud metadata address. Plumbline never calls those, even when self-hosted.`;
  }
  if (isPublic(address) || isWithin(address, allowed)) return null;
  return `${subject} not a public address. ${advice(`${address}/${address.kind() === "ipv4" ? 32 : 128}`)}`;
}

/** An IPv6 address that stands for an IPv4 one (mapped, or behind NAT64) is judged as that one. */
function unwrap(address: Address): Address {
  const wraps = isWithin(address, parseRanges("::ffff:0:0/96,64:ff9b::/96"));
  return wraps ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

function isPublic(address: Address): boolean {
  return address.range() === "unicast" && (address.kind() === "ipv4" || isWithin(address, parseRanges(GLOBAL_IPV6)));
}

function isWithin(address: Address, ranges: Range[]): boolean {
  return ranges.some(([base, bits]) => base.kind() === address.kind() && address.match(base, bits));
}

function advice(range: string): string {
  return `This server may not call it. To reach a private network, run a relay in it (plumbline relay), or self-host Plumbline there: plumbline serve --allow-network ${range}`;
}
