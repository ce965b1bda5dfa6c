import ipaddr from "ipaddr.js";

/** What to count a stranger's requests by. One IPv6 subscriber has a whole /64. */
export function clientAddress(request: Request): string {
  const text = request.headers.get("cf-connecting-ip") ?? "";
  if (!ipaddr.isValid(text)) return "unknown";
  return ipaddr.process(text).toByteArray().slice(0, 8).join(".");
}
