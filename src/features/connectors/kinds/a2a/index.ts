import type { Client } from "@a2a-js/sdk/client";
import { fieldOf, textOf } from "../../../../core/exact-json.ts";
import { compileRequests } from "../../../../core/request/compile.ts";
import { parseEventsOrJson } from "../../../../core/response/formats/events.ts";
import { a2aEvent, isWorking } from "../../../../core/response/streams/a2a-event.ts";
import { streamCutOff } from "../../../../core/response/streams/join.ts";
import type { CallOutcome, ConnectorCall, Job, Progress } from "../../calling/call.ts";
import { requestTemplate } from "../../calling/context.ts";
import { answered, outcomeFrom, outcomeOf, type Replied } from "../../calling/outcome.ts";
import { SdkCalls } from "../../calling/sdk-calls.ts";
import { recall, remembering } from "../../calling/session-memory.ts";
import { sharedLookup } from "../../calling/shared-lookup.ts";
import type { Kind, Session } from "../kind.ts";
import { type FoundCard, findCard, LEGACY } from "./card.ts";

/** `task` is set while the agent works on it, or waits for our next message. */
interface Place {
  context: string;
  task?: string;
}

const [SHORTEST_WAIT_MS, LONGEST_WAIT_MS] = [50, 2_000];

/** The SDK chooses the transport and the version from the card, and writes the requests. */
export const a2a: Kind = (connector, definition) => {
  const template = requestTemplate(connector, compileRequests(definition).first);
  const sendsData = /^\s*\{\s*"/.test(definition.body ?? "");
  const cards = sharedLookup<FoundCard>();

  /** Makes the one request that `request` asks of the SDK, and reads its reply. */
  async function take(
    call: ConnectorCall,
    job: Job | null,
    request: (client: Client, text: string) => Promise<unknown>,
  ): Promise<CallOutcome> {
    const calls = new SdkCalls(connector, template, call);
    try {
      const found = await cards(calls.written.url.href, () =>
        findCard(calls).catch((error) => calls.failure(error, "A2A")),
      );
      if ("error" in found) return found;
      const { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } = await import("@a2a-js/sdk/client");
      const options = { ...LEGACY, fetchImpl: calls.fetch };
      const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
      const client = await new ClientFactory({ transports }).createFromAgentCard(found.card);
      [calls.last, calls.isTurn] = [undefined, job === null];
      await request(client, calls.written.body ?? "");
    } catch (error) {
      // The SDK throws for an agent's errors too, which the reply itself tells better.
      if (!calls.last) return calls.failure(error, "A2A");
    }
    const trip = calls.last;
    if (!trip) throw new Error("The SDK sent nothing.");
    const mayPass = trip.fault?.kind === "failed" && trip.fault.retryable;
    if (job && mayPass && Date.now() < job.deadline) return outcomeOf(connector, trip, waitFor(job));
    return outcomeFrom(connector, trip, (replied) => progressOf(call, job, replied));
  }

  function progressOf(call: ConnectorCall, job: Job | null, trip: Replied): Progress {
    const { previous } = call.conversation;
    const events = parseEventsOrJson(trip.reply.body).map(({ data }) => data ?? null);
    const latest = events.findLast((data) => a2aEvent(data).kind !== "artifact-update");
    const { state = null, task, context } = a2aEvent(latest ?? null);
    const place: Place = { context: textOf(context || (recall<Place>(previous)?.context ?? call.conversation.id)) };
    if (isWorking({ state })) {
      if (fieldOf(events[0], "error") === undefined && !trip.reply.body.trimStart().startsWith("{"))
        throw streamCutOff();
      const deadline = trip.startedAt + connector.timeoutSeconds * 1000;
      const started = job ?? { response: {}, previous: previous ?? {}, started_at: trip.startedAt, deadline };
      return remembering(waitFor(started), trip, { ...place, task });
    }
    const progress = answered(
      connector,
      trip,
      connector.read(trip.reply.body),
      previous,
      job ? trip.startedAt - job.started_at : 0,
    );
    return remembering(progress, trip, state === "input-required" ? { ...place, task } : place);
  }

  /** Each wait is a tenth of the time so far, so that polling adds little to the latency. */
  function waitFor(job: Job): Progress {
    const wait_ms = Math.min(Math.max((Date.now() - job.started_at) / 10, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
    if (Date.now() < job.deadline) return { kind: "pending", job, wait_ms: Math.round(wait_ms) };
    const message = `The task did not finish within ${connector.timeoutSeconds} s. Raise timeout_seconds.`;
    return { kind: "failed", error: { code: "job_timeout", message }, retryable: true, replied: true };
  }

  const session: Session = {
    send: (call) =>
      take(call, null, async (client, text) => {
        const { SendMessageRequest } = await import("@a2a-js/sdk");
        // An agent that answers with a bare message may never name a context, so the first turn does.
        const { context = call.conversation.id, task } = recall<Place>(call.conversation.previous) ?? {};
        const parts = [sendsData ? { data: JSON.parse(text) } : { text }];
        const message = { messageId: call.idempotencyKey, role: "ROLE_USER", contextId: context, taskId: task, parts };
        // It streams if the card allows. All of the reply has come by its first event.
        const events = client.sendMessageStream(SendMessageRequest.fromJSON({ message }));
        await events.next();
        await events.return();
      }),
    poll: (call, job) =>
      take(call, job, (client) => client.getTask({ tenant: "", id: recall<Place>(job.previous)?.task ?? "" })),
    // The agent has heard a turn that failed, so the conversation starts again in a new context.
    close: async () => {},
  };
  return { open: async () => session, resume: () => session };
};
