import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CURRENT_RELEASE,
  LITE_RELEASE,
  type Memory,
  NEXT_RELEASE,
  type Release,
  type Reply,
  reply,
} from "./assistant.ts";
import { answerFromReceipts } from "./receipts.ts";
import { refuse, remember } from "./serving.ts";
import { createThreads, THREAD_ROUTES } from "./threads.ts";
import { extractOrder, triage } from "./tickets.ts";
import type { Visit } from "./tracing.ts";

const ABOUT = {
  name: "Demo support assistant",
  note: "A demo for Plumbline. The shop is made up, and no language model is involved.",
  routes: [
    "POST /chat",
    "POST /stream",
    "POST /jobs",
    "GET /jobs/{id}",
    "POST /receipts",
    "POST /triage",
    "POST /extract",
    ...THREAD_ROUTES,
  ],
  regressed_release: "The same routes under /next",
  cheaper_release: "The same routes under /lite",
};
const RELEASES: Record<string, Release> = { "/next": NEXT_RELEASE, "/lite": LITE_RELEASE };
const JOB_MS = 300;
const WORD_MS = 10;

interface Question {
  message: string;
  session_id?: string;
}

/** Each assistant has its own conversations and jobs, in memory. */
export function createRoutes(trace?: (visit: Visit) => void): (request: Request) => Promise<Response> {
  const sessions = new Map<string, Memory>();
  const jobs = new Map<string, { result: Reply; doneAt: number }>();

  function chat(release: Release, { message, session_id }: Question, request: Request): Response {
    const start = performance.timeOrigin + performance.now();
    const id = session_id || randomUUID();
    const memory = sessions.get(id) ?? remember(sessions, id, {});
    const answered = reply(release, message, memory);
    const end = performance.timeOrigin + performance.now();
    trace?.({ message, reply: answered, session: id, traceparent: request.headers.get("traceparent"), start, end });
    return Response.json({ ...answered, session_id: id });
  }

  function startJob(release: Release, { message }: Question): Response {
    const id = randomUUID();
    remember(jobs, id, { result: reply(release, message), doneAt: Date.now() + JOB_MS });
    return Response.json({ id, status: "queued" }, { status: 202 });
  }

  function readJob(id: string): Response {
    const job = jobs.get(id);
    if (!job) return refuse(404, "There is no such job.");
    return Response.json(
      Date.now() < job.doneAt ? { id, status: "running" } : { id, status: "done", result: job.result },
    );
  }

  const threads = createThreads();
  const askers = new Map<string, typeof chat>([
    ["POST /chat", chat],
    ["POST /stream", stream],
    ["POST /jobs", startJob],
    ["POST /triage", (release, { message }) => Response.json({ queue: triage(message, release === NEXT_RELEASE) })],
    [
      "POST /extract",
      (release, { message }) => Response.json({ order: extractOrder(message, release === NEXT_RELEASE) }),
    ],
  ]);

  return async (request) => {
    const { pathname } = new URL(request.url);
    const [prefix = ""] = /^\/(?:next|lite)(?=\/|$)/.exec(pathname) ?? [];
    const [release, path] = [RELEASES[prefix] ?? CURRENT_RELEASE, pathname.slice(prefix.length)];
    const route = `${request.method} ${path || "/"}`;
    if (route === "GET /") return Response.json(ABOUT);
    if (route.startsWith("GET /jobs/")) return readJob(path.slice("/jobs/".length));
    if (route === "POST /receipts") return readReceipts(request);
    if (/^\/(login|threads)\b/.test(path)) return threads(route, request, release);
    const ask = askers.get(route);
    if (!ask) return refuse(404, `The routes are ${ABOUT.routes.join(", ")}.`);
    const question = (await request.json().catch(() => null)) as Question | null;
    if (typeof question?.message !== "string") return refuse(400, 'Send JSON such as {"message": "Hello"}.');
    return ask(release, question, request);
  };
}

/** Word by word, as OpenAI's chat completions stream. */
function stream(release: Release, { message }: Question): Response {
  const { answer, model, tool_calls, usage } = reply(release, message);
  const event = (chunk: object): string =>
    `data: ${JSON.stringify({ object: "chat.completion.chunk", model, ...chunk })}\n\n`;
  const delta = (change: object, finish_reason: string | null = null): string =>
    event({ choices: [{ index: 0, delta: change, finish_reason }] });
  async function* events(): AsyncGenerator<string> {
    for (const [index, call] of tool_calls.entries()) {
      const called = { name: call.name, arguments: JSON.stringify(call.arguments) };
      yield delta({ tool_calls: [{ index, id: `call_${index}`, type: "function", function: called }] });
    }
    for (const content of answer.split(/(?= )/)) yield await sleep(WORD_MS, delta({ content }));
    yield delta({}, "stop");
    yield event({ choices: [], usage: { prompt_tokens: usage.input_tokens, completion_tokens: usage.output_tokens } });
    yield "data: [DONE]\n\n";
  }
  const encoder = new TextEncoder();
  const iterator = events();
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      return done ? controller.close() : controller.enqueue(encoder.encode(value));
    },
  });
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

async function readReceipts(request: Request): Promise<Response> {
  const form = await request.formData().catch(() => null);
  if (!form) return refuse(400, "Send a form with a text field message and files named receipts.");
  const files = form.getAll("receipts").filter((part) => typeof part !== "string");
  const texts = await Promise.all(files.map((file) => file.text()));
  const answer = answerFromReceipts(String(form.get("message") ?? ""), texts);
  return Response.json({ answer, read: files.map((file) => file.name) });
}
