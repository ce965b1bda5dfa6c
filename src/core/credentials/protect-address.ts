import { isCredential } from "./recognise.ts";
import { SECRET_MASK } from "./scrub.ts";
import { hasCredentialShape } from "./shapes.ts";

const SHORTEST_KEY = 8;

/** Some gateways take a key of their own as a part of the path. Gives the address as it may be shown, and those parts. */
export function protectAddress(address: string, key = ""): { shown: string; secrets: string[] } {
  const [scheme, empty, host, ...segments] = address.split("/");
  const secrets = segments.filter(
    (value, index) =>
      value !== SECRET_MASK &&
      (hasCredentialShape(value) ||
        (key.length >= SHORTEST_KEY && value.includes(key)) ||
        (value.length >= SHORTEST_KEY && isCredential({ where: "body", name: segments[index - 1] ?? "", value }))),
  );
  const masked = segments.map((segment) => (secrets.includes(segment) ? SECRET_MASK : segment));
  return { shown: [scheme, empty, host, ...masked].join("/"), secrets };
}
