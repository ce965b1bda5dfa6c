import { AppError, invalid, messageOf, tooLarge } from "../errors.ts";
import { isJsonObject, type JsonObject } from "../json.ts";
import { formatMegabytes, LIMITS } from "../limits.ts";
import { withoutFence } from "../response/code-fence.ts";
import { shortened } from "../text.ts";
import type { ListedRequest } from "./captured.ts";
import { listCurl } from "./curl/commands.ts";
import { listHar } from "./har.ts";
import { listPostman } from "./postman/collection.ts";
import { questionCandidates } from "./questions.ts";
import { importWithSteps } from "./recording/steps.ts";
import { type ImportedRequest, toConnector } from "./to-connector.ts";

export { type QuestionCandidate, questionCandidates } from "./questions.ts";
export type { ImportedRequest } from "./to-connector.ts";

export type ImportSource = "curl" | "har" | "postman";

export interface RequestList {
  source: ImportSource;
  requests: Pick<ListedRequest, "name" | "method" | "url">[];
  /** The number, from 1, of the request that is imported unless another is chosen. */
  suggested: number;
}

export interface ImportOptions {
  /** Which of several, from 1. */
  request?: number;
  /** The text of an exported Postman environment. */
  environment?: string;
}

const MOST_EXAMINED = 200;
const MOST_LISTED = 20;
const ANALYTICS =
  /^https:\/\/(?:[\w-]+\.){0,4}(?:google-analytics|sentry|segment|mixpanel|amplitude|posthog|hotjar|clarity)\.\w+\//;
const SENTENCE_IN_QUERY = /=[^&=]{1,100}(?:%20|\+|%3F)/i;

export function listRequests(text: string): RequestList {
  const { source, requests } = open(text, undefined);
  const summaries = requests.map(({ name, method, url }) => ({ name, method, url }));
  return { source, requests: summaries, suggested: likeliest(requests) };
}

/** The files that a request would upload, by its form's fields. Only a cURL command names any. */
export function uploadedPaths(text: string, request?: number): Record<string, string[]> {
  const { requests } = open(text, undefined);
  const paths = requests[(request ?? likeliest(requests)) - 1]?.read().form?.paths ?? [];
  return Object.fromEntries(
    paths.map(([field]) => [field, paths.filter(([name]) => name === field).map(([, path]) => path)]),
  );
}

/** Turns a cURL command, a HAR file or a Postman collection into a connector. Sends nothing and reads no file. */
export function importRequest(text: string, options: ImportOptions = {}): ImportedRequest {
  const { requests } = open(text, options.environment);
  const number = options.request ?? likeliest(requests);
  const chosen = requests[number - 1];
  if (!chosen)
    throw invalid("invalid_import", `There is no request ${number}. Choose one of these:\n${numbered(requests)}`);
  const { connector, warnings } = importWithSteps(requests, number - 1);
  if (options.request !== undefined || requests.length === 1) return { connector, warnings };
  const choice = `Request ${number} of ${requests.length} was imported. To take another, give its number:`;
  return { connector, warnings: [`${choice}\n${numbered(requests)}`, ...warnings] };
}

function open(text: string, environment: string | undefined): { source: ImportSource; requests: ListedRequest[] } {
  if (text.length > LIMITS.importBytes) {
    const limit = formatMegabytes(LIMITS.importBytes);
    throw tooLarge("import_too_large", `The file is over the limit of ${limit}. Copy the one request as cURL instead.`);
  }
  if (text.trim() === "") throw invalid("invalid_import", "There is nothing to import: the text is empty.");
  const trimmed = withoutFence(text).trim();
  if (!/^[[{]/.test(trimmed)) return { source: "curl", requests: listCurl(trimmed) };
  const file = parseObject(trimmed, "The file");
  const entries = isJsonObject(file.log) ? file.log.entries : undefined;
  const collection = isJsonObject(file.collection) ? file.collection : file;
  if (!Array.isArray(entries) && !Array.isArray(collection.item)) throw unknownJson(file);
  const values = environment === undefined ? [] : parseObject(environment.trim(), "The environment").values;
  if (!Array.isArray(values)) throw invalid("invalid_import", "The environment is not one that Postman exported.");
  const requests = Array.isArray(entries) ? listHar(entries) : listPostman(collection, values);
  if (requests.length === 0) throw invalid("invalid_import", "The file has no requests.");
  return { source: Array.isArray(entries) ? "har" : "postman", requests };
}

function parseObject(text: string, what: string): JsonObject {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : {};
  } catch (error) {
    const place = /line \d+ column \d+/.exec(messageOf(error))?.[0];
    throw invalid("invalid_import", `${what} is not valid JSON${place ? ` at ${place}` : ""}. Export it again.`);
  }
}

function unknownJson(file: JsonObject): AppError {
  if (file.requests) return invalid("invalid_import", "This is Postman's first format. Export it as Collection v2.1.");
  if (file.values)
    return invalid("invalid_import", "This is a Postman environment. Import the collection that uses it.");
  return invalid("invalid_import", "This JSON is neither a HAR file nor a Postman collection.");
}

/** A recording is mostly scripts, images and analytics. The call to the AI system is the one that sends a question. */
function likeliest(requests: ListedRequest[]): number {
  const own = requests.filter(({ url }) => !ANALYTICS.test(url));
  const withBody = own.filter(({ hasBody }) => hasBody).slice(0, MOST_EXAMINED);
  // An EventSource can only ask in its address.
  const withQuery = own.filter(({ hasBody, url }) => !hasBody && SENTENCE_IN_QUERY.test(url)).slice(0, MOST_EXAMINED);
  const examined = [...withBody, ...withQuery];
  const chosen = (examined.length > 1 && examined.find(sendsQuestion)) || examined[0];
  return chosen ? requests.indexOf(chosen) + 1 : 1;
}

function sendsQuestion(request: ListedRequest): boolean {
  try {
    const { connector } = toConnector(request.read());
    const [candidate] = questionCandidates(connector);
    // A chat is often opened with its first question as its title.
    return candidate
      ? candidate.isLikely && !/(?:title|topic|subject)$/i.test(candidate.place)
      : JSON.stringify(connector).includes("{{input}}");
  } catch (error) {
    if (error instanceof AppError) return false;
    throw error;
  }
}

/** Without their queries, which may hold credentials. Of many, those with a body come first. */
function numbered(requests: ListedRequest[]): string {
  const lines = requests.map(({ method, url, hasBody }, index) => ({
    line: `${index + 1}. ${shortened(method)} ${shortened(
      url
        .split("?", 1)
        .join("")
        .replace(/\/\/[^/]*@/, "//"),
    )}`,
    hasBody,
  }));
  if (lines.length > MOST_LISTED) lines.sort((first, second) => Number(second.hasBody) - Number(first.hasBody));
  const more = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED).map(({ line }) => line), ...more].join("\n");
}
