import { responseMappingSchema } from "../../core/contracts/connector.ts";
import { answerIn as answerByMapping } from "../../core/quick/mapping.ts";
import type { Extracted } from "../../core/response/extract.ts";

/** Server-sent events. A pair is an event's name and its data; text is sent as it is. */
export function sse(...events: unknown[]): string {
  const block = (event: unknown): string => {
    if (Array.isArray(event)) return `event: ${event[0]}\n${event.length > 1 ? block(JSON.stringify(event[1])) : "\n"}`;
    return `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;
  };
  return events.map(block).join("");
}

export function ndjson(...lines: unknown[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** What a connector with this `response` setting makes of a body. */
export async function answerIn(body: string, response: unknown): Promise<Extracted> {
  return answerByMapping(body, responseMappingSchema.parse(response));
}
