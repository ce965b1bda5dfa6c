import type { Issue } from "../errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../json.ts";
import { placeWithin } from "../validation/error-place.ts";

export type Environment = Record<string, string | undefined>;

/** `${NAME}` and `${NAME:-fallback}`. A second `$` in front keeps one as it is written. */
const REFERENCE = /(\$?)\$\{([A-Za-z_]\w*)(?::-([^{}]*))?\}/g;

const SCORER = /^(case_)?evaluators\[\d+\]$/;
const PARAMETER = /^connector\.(headers|query)\[\d+\]$/;
const REQUEST = String.raw`connector(\.(login|open|close)(\[\d+\])?)?`;
const TEMPLATE = new RegExp(
  String.raw`^${REQUEST}\.(body|websocket\.opening|(headers|query|form\.text)\[\d+\]\.value)$`,
);
const ADDRESS = new RegExp(
  String.raw`^(${REQUEST}\.(url|polling\.status_url|oauth\.token_url|secret_origins\[\d+\])|judge\.base_url)$`,
);
const BEFORE_PATH = /^\s*(\w+:\/\/)?[^/?#@]*$/;
const NUMERIC_KEY =
  /(^|\.)(concurrency|repeats|threshold|temperature|margin|version|max_retries|\w+_(seconds|ms|rate|tokens|attempts))$/;

interface Expansion {
  environment: Environment;
  /** Values that the request now names as `{{secret.NAME}}`. */
  secrets: Record<string, string>;
  issues: Issue[];
}

/** Fills in `${NAME}`, so that whatever it puts in a request is stored as a secret. */
export function expandEnvironment(
  { variants, ...rest }: JsonObject,
  environment: Environment,
): { suite: JsonObject; issues: Issue[] } {
  const { suite, issues } = expandPart(rest, environment);
  if (!Array.isArray(variants)) return { suite: variants === undefined ? suite : { ...suite, variants }, issues };
  suite.variants = variants.map((variant, index) => {
    if (!isJsonObject(variant)) return variant;
    const own = expandPart(variant, environment);
    issues.push(...own.issues.map(({ path, message }) => ({ path: `variants[${index}].${path}`, message })));
    return own.suite;
  });
  return { suite, issues };
}

/** A suite or one of its variants. Each has the secrets of its own connector. */
function expandPart(suite: JsonObject, environment: Environment): { suite: JsonObject; issues: Issue[] } {
  const expansion: Expansion = { environment, secrets: {}, issues: [] };
  const expanded = expand(suite, "", expansion) as JsonObject;
  const { connector } = expanded;
  if (isJsonObject(connector) && Object.keys(expansion.secrets).length > 0) {
    connector.secrets = { ...expansion.secrets, ...(isJsonObject(connector.secrets) && connector.secrets) };
  }
  return { suite: expanded, issues: expansion.issues };
}

/** The variables that a text takes from the environment, each once. */
export function environmentNames(text: string): { name: string; fallback?: string }[] {
  const names = new Map<string, string | undefined>();
  for (const [, escaped, name = "", fallback] of text.matchAll(REFERENCE)) {
    if (!escaped && (fallback === undefined || !names.has(name))) names.set(name, fallback);
  }
  return Array.from(names, ([name, fallback]) => ({ name, fallback }));
}

function expand(value: Json, path: string, expansion: Expansion): Json {
  if (typeof value === "string") return expandText(value, path, expansion);
  if (Array.isArray(value)) return value.map((item, index) => expand(item, `${path}[${index}]`, expansion));
  if (!isJsonObject(value)) return value;
  if (SCORER.test(path) && value.type === "http" && isJsonObject(value.config)) {
    // Its request is a connector's, with secrets of its own.
    const { config, ...others } = value;
    const { suite, issues } = expandEnvironment({ connector: config }, expansion.environment);
    expansion.issues.push(
      ...issues.map((issue) => ({ ...issue, path: issue.path.replace("connector", `${path}.config`) })),
    );
    return { ...(expand(others, path, expansion) as JsonObject), config: suite.connector ?? null };
  }
  const entries = Object.entries(value).map(([key, item]) => [key, expand(item, placeWithin(path, key), expansion)]);
  const isSecret = PARAMETER.test(path) && hasReference(value.value);
  return { ...Object.fromEntries(entries), ...(isSecret && { secret: true }) };
}

function hasReference(value: Json | undefined): boolean {
  return typeof value === "string" && [...value.matchAll(REFERENCE)].some(([, escaped]) => !escaped);
}

function expandText(text: string, path: string, { environment, secrets, issues }: Expansion): Json {
  const fill = (written: string, escaped: string, name: string, fallback: string | undefined, at: number): string => {
    if (escaped) return written.slice(1);
    // CI gives an empty value for a secret that it does not have.
    const given = Object.hasOwn(environment, name) ? environment[name] : undefined;
    const fault = ADDRESS.test(path) ? addressFault(name, text, at, given ?? "") : null;
    if (fault) issues.push({ path, message: fault });
    else if (!given && fallback === undefined) issues.push({ path, message: notSet(name) });
    if (!given || !TEMPLATE.test(path)) return given || (fallback ?? "");
    // A token read from a file often ends in a line break, which no header can hold.
    secrets[name] = path.includes(".headers[") ? given.trim() : given;
    return `{{secret.${name}}}`;
  };
  const filled = text.replace(REFERENCE, fill);
  return filled !== text && NUMERIC_KEY.test(path) && /^\d+(\.\d+)?$/.test(filled) ? Number(filled) : filled;
}

/** An address is stored and shown as it is, so it must not take in a secret. */
function addressFault(name: string, text: string, at: number, value: string): string | null {
  const fix = `Put a key in a header or query value, such as query: [{ name: key, value: "\${KEY}" }], which stays secret.`;
  if (
    !BEFORE_PATH.test(text.slice(0, at).replace(REFERENCE, "")) ||
    /^[^/?#]*@/.test(text.slice(at).replace(REFERENCE, ""))
  )
    return `In an address, \${${name}} may only supply the base. ${fix}`;
  if (/[?#]|^(\w+:\/\/)?[^/]*@/.test(value))
    return `${name} holds a query or a password, not only a base address. ${fix}`;
  return null;
}

function notSet(name: string): string {
  return `The environment variable ${name} is not set, or is empty. Set it, or write $\${${name}} to keep this as text.`;
}
