import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { type BaseEvent, EventType } from "@ag-ui/core";
import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import { type Agent, type Answer, type Handler, reasonOf, wordsOf } from "./agent.ts";

export function agUiHandler(agent: Agent): Handler {
  return async (request, response) => {
    const input = RunAgentInputSchema.safeParse(await json(request).catch(() => null));
    if (!input.success) return response.writeHead(422).end(input.error.message);
    const { threadId, runId, messages } = input.data;
    const outcome = await agent(String(messages.at(-1)?.content), threadId).catch(reasonOf);
    const events: BaseEvent[] = [
      { type: EventType.RUN_STARTED, threadId, runId },
      ...(typeof outcome === "string"
        ? [{ type: EventType.RUN_ERROR, message: outcome }]
        : [...eventsOf(outcome), { type: EventType.RUN_FINISHED, threadId, runId }]),
    ];
    const encoder = new EventEncoder({ accept: request.headers.accept });
    response.writeHead(200, { "content-type": encoder.getContentType() });
    for (const event of events) response.write(encoder.encode(event));
    return response.end();
  };
}

function* eventsOf({ answer, tool_calls = [] }: Answer): Generator<BaseEvent> {
  for (const call of tool_calls) {
    const toolCallId = randomUUID();
    yield { type: EventType.TOOL_CALL_START, toolCallId, toolCallName: call.name };
    yield { type: EventType.TOOL_CALL_ARGS, toolCallId, delta: JSON.stringify(call.arguments) };
    yield { type: EventType.TOOL_CALL_END, toolCallId };
    yield { type: EventType.TOOL_CALL_RESULT, toolCallId, messageId: randomUUID(), content: "Done." };
  }
  const messageId = randomUUID();
  yield { type: EventType.TEXT_MESSAGE_START, messageId, role: "assistant" };
  for (const delta of wordsOf(answer)) yield { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta };
  yield { type: EventType.TEXT_MESSAGE_END, messageId };
}
