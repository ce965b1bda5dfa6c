import { type ConnectorDefinition, type ConnectorKind, connectorDefinitionSchema } from "../contracts/connector.ts";
import type { McpTool } from "../contracts/discovery.ts";
import { type Environment, expandEnvironment } from "../credentials/environment.ts";
import { fieldNamed } from "../datasets/columns/columns.ts";
import { type AppError, invalid } from "../errors.ts";
import {
  type ImportedRequest,
  importRequest,
  type QuestionCandidate,
  questionCandidates,
  uploadedPaths,
} from "../importers/index.ts";
import { LIMITS } from "../limits.ts";
import { connectorVariables } from "../request/uses.ts";
import { validate } from "../validation/validate.ts";

/** A captured request with `{{input}}` in one of the places where its question may be. */
export interface QuickRequest extends QuestionCandidate {
  /** The `$NAME`s that a shell would have filled in. */
  shellVariables: string[];
  /** Its `{{NAME}}`s other than the input. */
  variables: string[];
  /** The files that its command uploads, by field. */
  documents: Record<string, string[]>;
  /**
   * `request`: it is only an address. `question`: it is a command with no place for one, which will do if its address
   * speaks a protocol.
   */
  unknown?: "request" | "question";
}

export interface QuickImport {
  /** The likeliest first. */
  choices: [QuickRequest, ...QuickRequest[]];
  warnings: string[];
}

/** For the test of a request that came without a question. */
export const SAMPLE_QUESTION = "Hello";

const ADDRESS_ONLY = "the address alone";

const INPUT = "{{input}}";
const SHELL_VARIABLE = /\$\{([A-Za-z_]\w*)/g;

/** An address, perhaps in quotes, and perhaps followed by cURL's options for headers. */
const ADDRESS = /^\s*["'<]?(ws|http)(s?:\/\/[^\s"'<>]+)["'>]?((?:\s+-.*)?)\s*$/is;
const USUAL_FIELDS = ["input", "message", "question", "query", "prompt", "text", "content"];
const MESSAGES = { messages: "{{conversation.messages}}" };

export function importForQuickEval(written: string, request?: number): QuickImport {
  const [, scheme, address, options] = ADDRESS.exec(written) ?? [];
  const text = address ? `curl 'http${address}' ${options}` : written;
  const { connector, warnings } = importRequest(text, { request });
  const documents = connector.form?.files?.length ? uploadedPaths(text, request) : {};
  const hasBody = Boolean(
    connector.body || connector.form || warnings.some((warning) => warning.includes("would read")),
  );
  const isSocket = scheme?.toLowerCase() === "ws";
  const found = isSocket ? [] : candidatesOf(connector).filter(({ isLikely }) => !address || hasBody || isLikely);
  if (isSocket) connector.url = connector.url.replace(/^http/, "ws");
  const unknown = found.length > 0 || (hasBody && !isSocket) ? undefined : address ? "request" : "question";
  const asItIs = (place: string): QuestionCandidate => ({ place, places: [], text: "", isLikely: true, connector });
  if (unknown) found.push({ ...asItIs(ADDRESS_ONLY), connector: { ...connector, method: "POST", body: undefined } });
  else if (connector.form?.files?.length) {
    // A form's only text may be a setting, with the documents as the whole question.
    found.splice(found.some(({ isLikely }) => isLikely) ? found.length : 0, 0, asItIs("the documents alone"));
  }
  // The importer warns of those that a shell would fill in. Inside single quotes they are only text.
  const isUnfilled = (name: string): boolean => warnings.some((warning) => warning.startsWith(`\${${name}}`));
  const [first, ...others] = found.map((candidate): QuickRequest => {
    const names = [...JSON.stringify(candidate.connector).matchAll(SHELL_VARIABLE)].map(([, name = ""]) => name);
    const shellVariables = [...new Set(names)].filter(isUnfilled);
    return { ...candidate, shellVariables, documents, unknown, variables: usesOf(candidate.connector).variables };
  });
  const isAskedAbout = (warning: string): boolean =>
    warning.includes(INPUT) ||
    warning.includes("sends documents") ||
    warning.startsWith("${") ||
    (connector.url.startsWith("${") && warning.includes("url: "));
  const remaining = warnings.filter((warning) => !isAskedAbout(warning));
  if (first) return { choices: [first, ...others], warnings: remaining };
  throw noQuestion(remaining);
}

export function noQuestion(warnings: string[] = []): AppError {
  return invalid(
    "question_not_found",
    [`The request has no question. Write ${INPUT} where it goes.`, ...warnings].join(" "),
  );
}

/**
 * For an address alone. The first has the question under every usual name, so that a server which ignores what it does
 * not know still gets it. The others are for those that refuse.
 */
export function guessedBodies(kind: ConnectorKind): string[] {
  if (kind !== "http" && kind !== "websocket") return [];
  const fields = USUAL_FIELDS.map((name) => ({ [name]: INPUT }));
  const all = Object.assign(kind === "http" ? { ...MESSAGES } : { type: "message" }, ...fields);
  const bodies = [all, ...fields, MESSAGES].map((body) => JSON.stringify(body));
  return kind === "http" ? bodies : [...bodies.slice(0, 3), INPUT];
}

/** A tool may do anything, so one among several is called unasked only if its name says that it answers. */
export function likelyTool(tools: McpTool[]): string | undefined {
  const answering = tools.filter(({ name }) => /^(?:ask|chat|answer)(?![a-z])/.test(name));
  return [tools, answering].find(({ length }) => length === 1)?.[0]?.name;
}

function usesOf(connector: ImportedRequest["connector"]): ReturnType<typeof connectorVariables> {
  return connectorVariables(validate(connectorDefinitionSchema, connector));
}

function candidatesOf(connector: ImportedRequest["connector"]): QuestionCandidate[] {
  const { uses_input, variables } = usesOf(connector);
  if (uses_input) return [{ place: INPUT, places: [INPUT], text: "", isLikely: true, connector }];
  const asInput = variables.map((name) => ({
    place: `{{${name}}}`,
    places: [`{{${name}}}`],
    text: "",
    isLikely: fieldNamed(name) === "input",
    connector: JSON.parse(JSON.stringify(connector).replaceAll(`{{${name}}}`, INPUT)),
  }));
  return [...questionCandidates(connector), ...asInput].toSorted((a, b) => Number(b.isLikely) - Number(a.isLikely));
}

/** What a shell variable puts into the request is stored as a secret, as in a suite file. */
export function definitionOf({ connector, shellVariables }: QuickRequest, shell: Environment): ConnectorDefinition {
  const unset = shellVariables.filter((name) => !shell[name]);
  if (unset.length > 0) {
    const names = unset.map((name) => `$${name}`).join(", ");
    throw invalid("variable_missing", `The command needs a value for ${names}. Set it, or write it into the command.`);
  }
  const escaped = JSON.stringify(connector).replace(SHELL_VARIABLE, (start, name, at: number, all: string) =>
    shellVariables.includes(name) || !/^(?::-[^{}]*)?\}/.test(all.slice(at + start.length)) ? start : `$${start}`,
  );
  const { suite, issues } = expandEnvironment({ connector: JSON.parse(escaped) }, shell);
  if (issues.length > 0) {
    throw invalid(
      "invalid_url",
      "In the URL, a shell variable can only be the base address. Write the rest into the command.",
    );
  }
  return validate(connectorDefinitionSchema, suite.connector);
}

/** The host and path, such as `bot.example.com/chat`. */
export function suggestName({ url }: ConnectorDefinition): string {
  const address = url.replace(/^\w+:\/\/|[?#].*$/gs, "").replace(/\/+$/, "");
  return address.slice(0, LIMITS.nameLength / 2).toWellFormed();
}
