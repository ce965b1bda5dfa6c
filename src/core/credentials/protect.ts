import type { ConnectorDefinitionInput } from "../contracts/connector.ts";
import type { Signing } from "../contracts/signing.ts";
import { type RequestValue, requestValues, rewriteValues } from "../request/rewrite-values.ts";
import { mapSigningSecrets } from "../request/signing.ts";
import { mapSteps, type StepInput, stepsOf } from "../request/steps.ts";
import { encodedValues } from "../request/text-values.ts";
import { credentialsInText } from "./find-in-text.ts";
import { withInnerSecrets } from "./inner-secrets.ts";
import { isCredential } from "./recognise.ts";
import { isPlainWord } from "./shapes.ts";

type Parameter = NonNullable<ConnectorDefinitionInput["headers"]>[number];

const PLACEHOLDER = /(\{\{[^{}]*\}\})/;
const KEY_IN_PATH = /^(?:api[-_]?)?(?:key|token|secret)\/(?=.*\d)(?=.*[a-z])[\w.-]{12,}$/i;
const EVERYWHERE = { inLogin: true };
/** Shorter secrets equal other values by chance. */
const SHORTEST_EQUAL = 6;
const SHORTEST_CONTAINED = 8;
/** Each is looked for in every value, so their number is bounded. Whole values are matched against all. */
const MOST_CONTAINED = 100;

/**
 * A copy in which every credential is a secret, and which sends the same request. Headers and query values are marked
 * as secret; a credential anywhere else becomes `{{secret.NAME}}`. `known` are more values to treat as secrets.
 */
export function protectCredentials<Definition extends ConnectorDefinitionInput>(
  definition: Definition,
  known: string[] = [],
): Definition {
  const found = requestValues(definition, EVERYWHERE).flatMap(recognised);
  const copies = copyFinder([...known, ...secretValues(definition), ...found]);
  const credentialsOf = (value: RequestValue): string[] =>
    [...recognised(value), ...copies(value.text)].filter(
      // A placeholder in a path is percent-encoded, which must not change the path.
      (credential) => value.where !== "path" || encodeURIComponent(credential) === credential,
    );
  const marked = markParameters(definition, (value) => credentialsOf(value).length > 0 || isTemplatedCredential(value));

  const secrets = new Map(Object.entries(definition.secrets ?? {}));
  const nameFor = secretNamer(secrets);
  const named = { ...marked, ...mapSteps(marked, (step) => withNamedSecrets(step, nameFor)) };
  const rewrite = (value: RequestValue): string => {
    const credentials = credentialsOf(value);
    if (credentials.length === 0) return value.text;
    const keys = new Map(credentialsInText(value.text).map(({ name, value }) => [value, name]));
    return replaceAll(value.text, credentials, (found) => `{{secret.${nameFor(keys.get(found) ?? value.key, found)}}}`);
  };
  const rewritten = rewriteValues(named, rewrite, EVERYWHERE);
  return secrets.size > 0 ? { ...rewritten, secrets: Object.fromEntries(secrets) } : rewritten;
}

function recognised({ where, key, parent, text }: RequestValue): string[] {
  if (where !== "path" && !PLACEHOLDER.test(text)) {
    const place = where === "form" ? "body" : where;
    if (isCredential({ where: place, name: key, value: text, parent })) return [text];
  }
  if (where === "path" && KEY_IN_PATH.test(`${parent}/${text}`)) return [text];
  return credentialsInText(text).map(({ value }) => value);
}

/** Such as `Cookie: sid=abc; chat={{conversation.id}}`, but not `Authorization: Bearer {{token}}`. */
function isTemplatedCredential({ where, key, text }: RequestValue): boolean {
  const pieces = literalPieces(text);
  if (pieces.length === 1) return false;
  const value = pieces.join("");
  const hasOwnPart = (value.match(/\w{8,}/g) ?? []).some((word) => !isPlainWord(word));
  return hasOwnPart && isCredential({ where: where === "header" ? where : "query", name: key, value });
}

function literalPieces(template: string): string[] {
  return template.split(PLACEHOLDER).filter((_, index) => index % 2 === 0);
}

function secretValues(definition: ConnectorDefinitionInput): string[] {
  const { secrets = {}, oauth, signing } = definition;
  const requests = [definition, ...stepsOf(definition).map(({ step }) => step)];
  const parameters = requests.flatMap(({ headers = [], query = [] }) => [...headers, ...query]);
  const marked = parameters.filter(({ secret }) => secret).map(({ value = "" }) => String(value));
  const values = [...marked, ...Object.values(secrets), oauth?.client_secret ?? ""];
  if (signing) {
    mapSigningSecrets(signing as Signing, (_, value = "") => {
      values.push(value);
      return value;
    });
  }
  return values;
}

/** A step has no secrets of its own, so what it marks as secret moves to the connector's. */
function withNamedSecrets(step: StepInput, nameFor: (key: string, value: string) => string): StepInput {
  const named = (parameter: Parameter): Parameter => {
    if (!parameter.secret) return parameter;
    const pieces = String(parameter.value ?? "")
      .split(PLACEHOLDER)
      .map((piece, index) =>
        index % 2 === 1 || /^\W*(?:bearer|basic|token)?\W*$/i.test(piece)
          ? piece
          : `{{secret.${nameFor(parameter.name, piece)}}}`,
      );
    return { name: parameter.name, value: pieces.join(""), secret: false };
  };
  const { headers, query } = step;
  return { ...step, ...(headers && { headers: headers.map(named) }), ...(query && { query: query.map(named) }) };
}

/** Finds, in a text, copies of what is a secret elsewhere. */
function copyFinder(secrets: string[]): (text: string) => string[] {
  const isDistinct = (secret: string): boolean =>
    secret.length >= SHORTEST_EQUAL && !secret.includes("{{") && !(secret.length < 12 && isPlainWord(secret));
  const all = new Set([...new Set(secrets)].flatMap(withInnerSecrets).filter(isDistinct));
  const long = [...all].filter(({ length }) => length >= SHORTEST_CONTAINED).slice(0, MOST_CONTAINED);
  return (text) => {
    if (all.has(text)) return [text];
    const literal = literalPieces(text);
    return long.filter((secret) => literal.some((piece) => piece.includes(secret)));
  };
}

/** A URL is shown to everyone in the project, so its secret query values move to the list. */
function markParameters<Definition extends ConnectorDefinitionInput>(
  definition: Definition,
  isSecret: (value: RequestValue) => boolean,
): Definition {
  const mark = (list: "headers" | "query") => (parameter: Parameter) => {
    const [value] = requestValues({ url: "", [list]: [{ ...parameter, value: String(parameter.value ?? "") }] });
    return value && isSecret(value) ? { ...parameter, secret: true } : parameter;
  };
  const [, address = "", search = "", hash = ""] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(definition.url) ?? [];
  const moved: Parameter[] = [];
  const kept = search.split("&").filter((pair) => {
    const [value] = encodedValues(pair);
    if (!value?.key || !isSecret({ ...value, where: "query" })) return true;
    moved.push({ name: value.key, value: value.text, secret: true });
    return false;
  });
  const { headers, query } = definition;
  return {
    ...definition,
    ...(headers && { headers: headers.map(mark("headers")) }),
    ...((query || moved.length > 0) && { query: [...(query ?? []).map(mark("query")), ...moved] }),
    ...(moved.length > 0 && { url: address + (kept.length > 0 ? `?${kept.join("&")}` : "") + hash }),
  };
}

/** Adds to `secrets`, under a name made from the field's. One value has one name. */
function secretNamer(secrets: Map<string, string>): (key: string, value: string) => string {
  const names = new Map([...secrets].map(([name, value]) => [value, name]));
  const counts = new Map<string, number>();
  return (key, value) => {
    const known = names.get(value);
    if (known) return known;
    const plain =
      key
        .replace(/\W+/g, "_")
        .replace(/^[\d_]+|_$/g, "")
        .slice(0, 80) || "key";
    let name = plain;
    while (secrets.has(name)) {
      const count = (counts.get(plain) ?? 1) + 1;
      counts.set(plain, count);
      name = `${plain}_${count}`;
    }
    secrets.set(name, value);
    names.set(value, name);
    return name;
  };
}

/** Outside placeholders, and the longest first, since one credential may hold another. */
function replaceAll(text: string, credentials: string[], placeholderFor: (credential: string) => string): string {
  if (credentials.includes(text)) return placeholderFor(text);
  const sources = [...new Set(credentials)]
    .sort((first, second) => second.length - first.length)
    .map((credential) => {
      const source = credential.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return credential.length < SHORTEST_CONTAINED ? String.raw`(?<=[=:>"'“”])${source}(?![\w-])` : source;
    });
  const pattern = new RegExp([PLACEHOLDER.source, ...sources].join("|"), "g");
  return text.replace(pattern, (found, placeholder?: string) => placeholder ?? placeholderFor(found));
}
