import { type ConnectorDefinition, connectorDefinitionSchema } from "../core/contracts/connector.ts";
import type { SampleCall, TestResult } from "../core/contracts/connector-test.ts";
import type { McpTool } from "../core/contracts/discovery.ts";
import { KIND_NAMES } from "../core/protocols/kinds.ts";
import { pollingFor, startsJob, statusAddresses } from "../core/quick/job.ts";
import { suggestMapping } from "../core/quick/mapping.ts";
import { guessedBodies, likelyTool, noQuestion, type QuickRequest } from "../core/quick/request.ts";
import type { Client } from "./client.ts";

export interface Learning extends Pick<QuickRequest, "unknown"> {
  connector: ConnectorDefinition;
  sample: SampleCall;
}

export interface Learned {
  connector: ConnectorDefinition;
  /** Left out while one of `tools` is still to be chosen. */
  test?: TestResult;
  tools: McpTool[];
  /** What was found out, and what was guessed. */
  notes: string[];
}

type Try = (connector: ConnectorDefinition) => Promise<TestResult>;

/** An agent may be silent for seconds while it calls a tool. */
const QUIET_MS = 10_000;
const FIRST_LOOK_MS = 300;
const MOST_LOOKS = 60;
/** The system is there, and may take another body. */
const WRONG_BODY = ["request_rejected", "server_error", "stream_error", "reply_error", "socket_closed"];

/** Tests a request, and works out what it leaves open: the protocol, the body, when an answer ends, where a job's is. */
export async function learnConnector(api: Client, project: string, learning: Learning): Promise<Learned> {
  const { connector: given, sample, unknown } = learning;
  const params = { project };
  const attempt: Try = (connector) =>
    api.post("/projects/{project}/connectors/test", { params, body: { connector, ...sample } });
  if (!unknown) return learnJob(attempt, { connector: given, test: await attempt(given), tools: [], notes: [] });

  const { kind, name, tools } = await api.post("/projects/{project}/connectors/discover", {
    params,
    body: { connector: { ...given, tool: undefined }, ...sample },
  });
  if (kind === "http" && unknown === "question") throw noQuestion();
  const notes = kind === "http" ? [] : [`The address speaks ${KIND_NAMES[kind]}${name ? `, as "${name}"` : ""}.`];
  const tool = kind === "mcp" ? (given.tool ?? likelyTool(tools)) : undefined;
  let connector: ConnectorDefinition = { ...given, kind, tool };
  if (kind === "mcp" && !tool) return { connector, tools, notes };
  if (tool) notes.push(`The questions go to its tool ${tool}.`);

  const [usual, ...others] = guessedBodies(kind);
  connector = { ...connector, body: usual };
  let test = await attempt(connector);
  for (const body of WRONG_BODY.includes(test.error?.code ?? "") && test.status !== 404 ? others : []) {
    const next = await attempt({ ...connector, body });
    if (!next.ok) continue;
    [connector, test] = [{ ...connector, body }, next];
    break;
  }
  if (connector.body && test.ok)
    notes.push(`The body is a guess, so check that the answer fits the question: ${connector.body}`);
  if (test.error?.code === "answer_end_unknown") {
    connector = { ...connector, websocket: { quiet_ms: QUIET_MS } };
    test = await attempt(connector);
    notes.push(
      `No frame marks the end, so an answer ends after ${QUIET_MS / 1000} s of silence. A longer pause would cut it short.`,
    );
  }
  return kind === "http" ? learnJob(attempt, { connector, test, tools, notes }) : { connector, test, tools, notes };
}

async function learnJob(attempt: Try, learned: Learned & { test: TestResult }): Promise<Learned> {
  const { connector, test, notes } = learned;
  if (connector.polling || !startsJob(test)) return learned;
  const origin = URL.parse(test.exchanges[0]?.request?.url ?? "")?.origin;
  const headers = connector.headers.filter(({ name }) => name.toLowerCase() !== "content-type");
  const look = (url: string): Promise<TestResult> =>
    attempt({
      ...connector,
      method: "GET",
      url,
      headers,
      query: [],
      body: undefined,
      form: undefined,
      response: { format: "auto", custom: {} },
    });

  await pause(FIRST_LOOK_MS);
  for (const { template, url } of statusAddresses(connector.url, test)) {
    // A reply must not choose where the request's secrets go. A test of the whole connector checks that.
    const status = URL.parse(url)?.origin === origin ? await look(url) : test;
    if (status !== test && !isStatus(status)) continue;
    // A server that says the same at any address has no status there.
    if (status !== test && status.raw_body === test.raw_body && (await look(`${url}-none`)).raw_body === test.raw_body)
      break;
    const polling = connectorDefinitionSchema.shape.polling.unwrap().parse(pollingFor(template, status.raw_body ?? ""));
    const actual_output =
      polling.status_field || status === test ? undefined : await awaitAnswerPath(() => look(url), status);
    if (!polling.status_field && !actual_output) break;
    const polled = { ...connector, polling, response: { ...connector.response, actual_output } };
    return {
      ...learned,
      connector: polled,
      test: await attempt(polled),
      notes: [...notes, `This starts a job, which is polled at ${template}.`],
    };
  }
  const note = "This looks like the start of a job, but its status was not found. Set up a connector with polling.";
  return { ...learned, notes: [...notes, note] };
}

/** Some servers answer any address with a page, and a job's own failure may be its status. */
function isStatus({ status, raw_body }: TestResult): boolean {
  return status !== null && status < 300 && !/^\s*</.test(raw_body ?? "");
}

/** With no status field, only the answer's coming says where it is. */
async function awaitAnswerPath(look: () => Promise<TestResult>, first: TestResult): Promise<string | undefined> {
  for (let [status, looks] = [first, 0]; looks < MOST_LOOKS && isStatus(status); looks += 1) {
    const { actual_output } = await suggestMapping(status.raw_body ?? "", "auto", status.input);
    const said = status.inspection?.suggestions.actual_output?.[0]?.preview.trim();
    if (actual_output && said && status.status !== 202 && !/id$/i.test(actual_output)) return actual_output;
    await pause(1_000);
    status = await look();
  }
  return undefined;
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
