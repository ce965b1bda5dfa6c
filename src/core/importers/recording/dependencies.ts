import type { ConnectorDefinitionInput } from "../../contracts/connector.ts";
import { kindOfName, wordsOf } from "../../credentials/names.ts";
import { isCredential } from "../../credentials/recognise.ts";
import { hasCredentialShape, isPlainWord } from "../../credentials/shapes.ts";
import { AppError } from "../../errors.ts";
import { type RequestValue, requestValues, rewriteValues } from "../../request/rewrite-values.ts";
import { wholeValue } from "../../request/text-values.ts";
import { type ListedRequest, splitOnce } from "../captured.ts";
import { NAMES_ANOTHER_THING } from "../conversation-id.ts";
import { asCaptured } from "../to-connector.ts";
import { cookiesSetBy, type IssuedValue, issuedValues } from "./issued-values.ts";

/** A value that a request took from an earlier reply. */
export interface Dependency {
  value: string;
  /** The index of the request whose reply gave it. */
  from: number;
  /** `null` for a cookie, which is sent back by itself. */
  path: string | null;
  /** It names one conversation, where the others let their holder in. */
  isId: boolean;
}

const MOST_EARLIER = 500;
/** A shorter value equals others by chance, so it is looked for only as an id. */
const SHORTEST_DISTINCT = 6;
const AUTH_SCHEME = /^(?:bearer|token|jwt) +/i;
const NUMERIC_ID = /("([\w-]{0,100}id)"\s{0,20}:\s{0,20})(\d{1,30})(?=\s*[,}])/gi;
const NAMES_AN_ID = /\b(?:id|uuid|thread|conversation|chat|session)$/;
const STARTS_SOMETHING = /[/_-](?:new|start|create|init)(?![a-z])/;
const NAMES_A_PASSWORD = /pass|pwd|secret/i;

/** The requests of a recording, read only as far as they are asked about. */
export class Recording {
  readonly requests: ListedRequest[];
  readonly #definitions = new Map<number, ConnectorDefinitionInput | null>();
  readonly #issued = new Map<number, Map<string, IssuedValue>>();
  readonly #sent = new Map<number, Set<string>>();

  constructor(requests: ListedRequest[]) {
    this.requests = requests;
  }

  /** `null` for what no connector can send, such as a `data:` address. */
  definition(index: number): ConnectorDefinitionInput | null {
    return remembered(this.#definitions, index, () => {
      try {
        return asCaptured((this.requests[index] as ListedRequest).read());
      } catch (error) {
        if (error instanceof AppError) return null;
        throw error;
      }
    });
  }

  dependencies(index: number): Dependency[] {
    const definition = this.definition(index);
    if (!definition) return [];
    const givers = this.requests
      .slice(0, index)
      .flatMap(({ method, reply }, at) => (method !== "OPTIONS" && reply && reply.status < 400 ? [at] : []))
      .slice(-MOST_EARLIER);
    const found = [
      ...wirableValues(definition).map((value) => this.#sourceOf(value, givers)),
      ...cookiesOf(definition).map((cookie) => this.#setterOf(cookie, givers)),
    ];
    return found.filter((dependency) => dependency !== null);
  }

  #sourceOf(used: RequestValue, givers: number[]): Dependency | null {
    const value = withoutScheme(used.text);
    const isDistinct = value.length >= SHORTEST_DISTINCT && !isPlainWord(value);
    if (/\s/.test(value) || !(isDistinct || (/\d/.test(value) && isIdPlace(used)))) return null;
    // A short id may have been given for many things, and the last is the likeliest.
    for (const from of isDistinct ? givers : givers.toReversed()) {
      // What was sent before any reply had it is the client's own.
      if (isDistinct && this.#sentValues(from).has(value)) return null;
      const issued = this.#issuedValues(from).get(value);
      const role = issued && this.#roleOf(used, issued, from);
      if (role) return { value, from, path: issued.path, isId: role === "id" };
    }
    return null;
  }

  #roleOf(used: RequestValue, issued: IssuedValue, from: number): "id" | "credential" | null {
    const definition = this.definition(from);
    if (!definition || definition.form) return null;
    const names = [issued.name, used.where === "path" ? (used.parent ?? "") : used.key];
    const value = withoutScheme(used.text);
    const isToken = hasCredentialShape(used.text) || names.some((name) => kindOfName(name) === "credential");
    const isSession = names.some((name) => isCredential({ where: "header", name, value }));
    if (isToken || (isSession && sendsPassword(definition))) return "credential";
    const words = names.map((name) => wordsOf(name).join(" "));
    // A GET mostly names a conversation that exists. But a session's id that all cases shared would mix them.
    const makesOne = definition.method !== "GET" || isSession || STARTS_SOMETHING.test(definition.url);
    const makesId = makesOne && !sendsPassword(definition) && !issued.path.includes("[");
    const isId = words.some((name) => NAMES_AN_ID.test(name)) && !words.some((name) => NAMES_ANOTHER_THING.test(name));
    if (makesId && isId) return "id";
    return isSession ? "credential" : null;
  }

  #setterOf([name, value]: [string, string], givers: number[]): Dependency | null {
    const from = givers.find((at) => {
      const { reply, method } = this.requests[at] as Required<ListedRequest>;
      const sets = cookiesSetBy(reply).some((set) => set[0] === name && set[1] === value);
      const matters = method !== "GET" || isCredential({ where: "body", name, value });
      return sets && matters && this.definition(at) && !this.definition(at)?.form;
    });
    if (from === undefined) return null;
    return { value: `${name}=${value}`, from, path: null, isId: /thread|conversation|chat/i.test(name) };
  }

  #issuedValues(index: number): Map<string, IssuedValue> {
    return remembered(this.#issued, index, () => issuedValues((this.requests[index] as Required<ListedRequest>).reply));
  }

  #sentValues(index: number): Set<string> {
    return remembered(this.#sent, index, () => {
      const definition = this.definition(index);
      return new Set(definition ? wirableValues(definition).map(({ text }) => withoutScheme(text)) : []);
    });
  }
}

/** A copy with a placeholder for each value that `placeholders` has. */
export function wire(
  definition: ConnectorDefinitionInput,
  placeholders: Map<string, string>,
): ConnectorDefinitionInput {
  const wired = rewriteValues(definition, (used) => {
    const value = withoutScheme(used.text);
    const placeholder = value.length >= SHORTEST_DISTINCT || isIdPlace(used) ? placeholders.get(value) : undefined;
    return placeholder ? used.text.slice(0, -value.length) + placeholder : used.text;
  });
  // A placeholder that is a whole string takes its value's type, so a number stays one.
  const body = wired.body?.replace(NUMERIC_ID, (written, start: string, key: string, id: string) =>
    placeholders.has(id) && isIdPlace({ ...wholeValue(key, id), where: "body" })
      ? `${start}"${placeholders.get(id)}"`
      : written,
  );
  return { ...wired, ...(body && { body }) };
}

function wirableValues(definition: ConnectorDefinitionInput): RequestValue[] {
  const numbers = [...(definition.body ?? "").matchAll(NUMERIC_ID)].map(
    ([, , key = "", id = ""]): RequestValue => ({ ...wholeValue(key, id), where: "body" }),
  );
  return [...requestValues(definition), ...numbers];
}

function isIdPlace({ where, key, parent = "" }: RequestValue): boolean {
  const name = wordsOf(where === "path" ? parent : key).join(" ");
  return (
    (where === "path" ? /s$/.test(name) : NAMES_AN_ID.test(name)) && !NAMES_ANOTHER_THING.test(name.replace(/s$/, ""))
  );
}

function cookiesOf({ headers = [] }: ConnectorDefinitionInput): [name: string, value: string][] {
  const header = String(headers.find(({ name }) => name.toLowerCase() === "cookie")?.value ?? "");
  return header.split(/;\s*/).flatMap((pair) => {
    const [name, value] = splitOnce(pair, "=");
    return value ? [[name, value]] : [];
  });
}

function sendsPassword(definition: ConnectorDefinitionInput): boolean {
  return requestValues(definition).some(({ where, key }) => where === "body" && NAMES_A_PASSWORD.test(key));
}

function withoutScheme(text: string): string {
  return text.replace(AUTH_SCHEME, "");
}

function remembered<Value>(known: Map<number, Value>, index: number, find: () => Value): Value {
  if (!known.has(index)) known.set(index, find());
  return known.get(index) as Value;
}
