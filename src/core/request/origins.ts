import type { ConnectorDefinition } from "../contracts/connector.ts";
import { invalid } from "../errors.ts";
import { at } from "../validation/error-place.ts";
import { placeholdersIn } from "./placeholders.ts";
import { stepsOf } from "./steps.ts";
import { parseHttpUrl, writtenOrigin } from "./url-template.ts";

export const ANY_ORIGIN = "*";

/** The origins that an admin wrote, which alone receive the connector's secrets. */
export function secretOrigins(definition: ConnectorDefinition): string[] {
  const { url, polling, secret_origins } = definition;
  const ofSteps = stepsOf(definition).map(({ step }) => writtenOrigin(step.url));
  const listed = secret_origins.map((text, index) => at(`secret_origins[${index}]`, () => listedOrigin(text)));
  const origins = [writtenOrigin(url), polling ? writtenOrigin(polling.status_url) : null, ...ofSteps, ...listed];
  return [...new Set(origins.filter((origin) => origin !== null))];
}

/** Whether a variable or a response chooses a host that the connector calls. */
export function hasOpenHost({ url, polling }: ConnectorDefinition): boolean {
  const statusUrls = polling && !polling.status_url.startsWith("/") ? [polling.status_url] : [];
  return [url, ...statusUrls].some((address) => writtenOrigin(address) === null);
}

/** The variables that have a say in the host of the connector's own request. */
export function hostVariables({ url }: ConnectorDefinition): string[] {
  const host = /^(?:[^/?]*\/\/)?[^/?]*/.exec(url)?.[0] ?? "";
  return placeholdersIn(host).flatMap(({ kind, name }) => (kind === "variable" ? [name] : []));
}

function listedOrigin(text: string): string {
  if (text === ANY_ORIGIN) return text;
  const [, scheme = "", wildcard = "", rest = ""] = /^((?:http|ws)s?:\/\/)?(\*\.)?(.*)$/is.exec(text) ?? [];
  const url = parseHttpUrl(scheme + rest);
  if (/[*{}]/.test(rest) || (wildcard && !url.hostname.includes("."))) {
    throw invalid("invalid_url", "Write an origin such as https://api.example.com or https://*.preview.example.com.");
  }
  return `${url.protocol}//${wildcard}${url.host}`;
}

/** `https://*.example.com` stands for every host below that name, with the same scheme and port. */
export function isAmongOrigins(origin: string, allowed: string[]): boolean {
  return allowed.some((entry) => {
    const [scheme = "", suffix] = entry.split("*");
    return suffix === undefined ? entry === origin : origin.startsWith(scheme) && origin.endsWith(suffix);
  });
}
