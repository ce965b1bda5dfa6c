import type { Message, RunAgentInput } from "@ag-ui/core";
import { fieldOf, isFields, tryParseExact, type Value } from "../../../../core/exact-json.ts";
import { asText, type Json } from "../../../../core/json.ts";
import { messagesOfRun } from "../../../../core/protocols/ag-ui-history.ts";
import { compileRequests } from "../../../../core/request/compile.ts";
import { type RenderedRequest, withHeaders } from "../../../../core/request/render.ts";
import type { CallOutcome, ConnectorCall } from "../../calling/call.ts";
import { requestTemplate } from "../../calling/context.ts";
import { answered, outcomeFrom } from "../../calling/outcome.ts";
import { roundTrip } from "../../calling/round-trip.ts";
import { recall, remembering } from "../../calling/session-memory.ts";
import type { Kind, Session } from "../kind.ts";
import { stateAfter } from "./state.ts";

/** What a front end would hold of the thread. */
interface Thread {
  messages: Message[];
  state?: Json;
}

const HEADERS = { "Content-Type": "application/json", Accept: "text/event-stream" };

/**
 * Each turn is one run, which is sent the whole thread. The protocol's client is not used: it would parse, check and
 * copy every event again, and what it adds to the request is these few fields.
 */
export const agUi: Kind = (connector, definition) => {
  const template = requestTemplate(connector, compileRequests(definition).first);

  async function send(call: ConnectorCall): Promise<CallOutcome> {
    const { id, previous, messages: transcript } = call.conversation;
    const earlier = transcript.map((message, position) => ({ id: `${id}-${position}`, ...message }));
    const thread: Thread = recall<Thread>(previous) ?? { messages: earlier };
    const asked: Message = { id: `${id}-${transcript.length}`, role: "user", content: asText(call.input) };
    const messages = [...thread.messages, asked];
    const run: RunAgentInput = {
      threadId: id,
      runId: call.idempotencyKey,
      state: {},
      messages,
      tools: [],
      context: [],
      forwardedProps: {},
    };
    const inputOf = ({ body }: Pick<RenderedRequest, "body">): object => {
      const written = tryParseExact(body ?? "");
      return { ...run, ...(isFields(written) && written), ...(thread.state !== undefined && { state: thread.state }) };
    };
    const shape = (request: RenderedRequest): RenderedRequest => ({
      ...withHeaders(request, HEADERS),
      body: JSON.stringify(inputOf(request)),
    });

    const trip = await roundTrip(connector, { ...template, shape }, call);
    return outcomeFrom(connector, trip, async (replied) => {
      const reading = connector.read(replied.reply.body);
      const progress = answered(connector, replied, reading, previous);
      const events = (fieldOf(reading.root, "events") ?? []) as Value[];
      const added = messagesOfRun(events);
      const content = progress.kind === "answered" ? progress.answer.actual_output : "";
      const said: Message[] =
        added.length > 0 ? added : [{ id: `${id}-${transcript.length + 1}`, role: "assistant", content }];
      const sent = thread.state ?? JSON.parse(replied.request?.body ?? "{}").state;
      const state = (await stateAfter(sent, events)) ?? thread.state;
      return remembering(progress, replied, { messages: [...messages, ...said], state });
    });
  }

  // The agent may keep the thread too, so after a failed turn the conversation starts again under a new id.
  const session: Session = { send, close: async () => {} };
  return { open: async () => session, resume: () => session };
};
