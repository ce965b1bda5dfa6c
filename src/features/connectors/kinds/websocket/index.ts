import { parseFilter } from "../../../../core/paths/parse.ts";
import { compileRequests } from "../../../../core/request/compile.ts";
import { type RenderedRequest, renderRequest } from "../../../../core/request/render.ts";
import { readingOfEvents } from "../../../../core/response/formats/events.ts";
import { Frames } from "../../../../core/response/streams/frames.ts";
import { openSocket, Socket } from "../../../../platform/outbound/socket.ts";
import type { Transfer } from "../../../../platform/outbound/transport.ts";
import type { CallOutcome, ConnectorCall } from "../../calling/call.ts";
import { requestTemplate } from "../../calling/context.ts";
import { answered, outcomeFrom } from "../../calling/outcome.ts";
import { roundTrip } from "../../calling/round-trip.ts";
import type { Kind, Session } from "../kind.ts";
import { awaitGreeting } from "./greeting.ts";
import { ask } from "./receive-answer.ts";
import { ServerProfile } from "./server-profile.ts";

/** One socket for each conversation, and one frame for each turn. */
export const websocket: Kind = (connector, definition) => {
  const settings = definition.websocket ?? {};
  const { first, opening } = compileRequests(definition);
  const template = requestTemplate(connector, first);
  template.hasSecrets ||= connector.hasSecrets;
  const doneWhen = settings.done_when ? parseFilter(settings.done_when) : null;
  const profile = new ServerProfile();
  const { env, timeoutSeconds, trial, mapping } = connector;

  function newSession(): Session {
    let socket: Socket | undefined;

    async function connect({ url, headers }: RenderedRequest, call: ConnectorCall): Promise<Socket | Transfer> {
      const firstFrame = opening && renderRequest(opening, { ...call, secrets: connector.secrets }).body;
      const pairs = headers.map(({ name, value }): [string, string] => [name, value]);
      const opened = await openSocket(env, connector.fetch, {
        url,
        headers: pairs,
        timeoutSeconds,
        signal: call.signal,
      });
      if (opened instanceof Socket && firstFrame) opened.send(firstFrame);
      return opened;
    }

    async function send(call: ConnectorCall): Promise<CallOutcome> {
      let frames = new Frames(mapping.dialects, doneWhen);
      async function deliver(request: RenderedRequest): Promise<Transfer> {
        if (!socket) {
          const opened = await connect(request, call);
          if (!(opened instanceof Socket)) return opened;
          socket = opened;
          const greeting = new Frames(mapping.dialects, null);
          for (const frame of await awaitGreeting(socket, profile, opening !== null)) greeting.add(frame);
          // A server may refuse a key in its greeting.
          if (greeting.completion === "ended" && !greeting.wasMarked) {
            frames = greeting;
            const reply = { status: 101, headers: socket.headers, body: greeting.body, arrivals: [] };
            return { startedAt: Date.now(), latencyMs: 0, reply, fault: null };
          }
        }
        return ask(socket, request.body ?? "", frames, {
          settings,
          profile,
          timeoutSeconds,
          trial,
          signal: call.signal,
        });
      }
      const trip = await roundTrip(connector, { ...template, deliver }, call);
      return outcomeFrom(connector, trip, (replied) => {
        const reading = readingOfEvents(frames.body, frames.events, mapping.dialects);
        return answered(connector, replied, reading, call.conversation.previous);
      });
    }

    return { send, close: async () => socket?.close() };
  }

  return { open: async () => newSession() };
};
