import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { getEncoding } from "js-tiktoken";
import { replyTo } from "./replies.ts";

export interface JudgeTraffic {
  calls: number;
  mostOpen: number;
  /** Of the messages, the schema and the reply, in `o200k_base`. */
  tokens: number;
}

interface ChatRequest {
  model: string;
  messages: { content: string | { text: string }[] }[];
  response_format: { json_schema: { schema: object } };
}

/** Speaks OpenAI's chat API on loopback, and takes `delayMs` for every call. Closing it counts the tokens. */
export async function startJudge(delayMs: number): Promise<{ url: string; close(): JudgeTraffic }> {
  const texts: string[] = [];
  let [calls, open, mostOpen] = [0, 0, 0];

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { model, messages, response_format } = (await json(request)) as ChatRequest;
    const said = messages.flatMap(({ content }) =>
      typeof content === "string" ? content : content.map(({ text }) => text),
    );
    const schema = JSON.stringify(response_format.json_schema.schema);
    const content = JSON.stringify(replyTo(said.join("\n"), schema));
    texts.push(...said, schema, content);
    calls += 1;
    open += 1;
    mostOpen = Math.max(mostOpen, open);
    await sleep(delayMs);
    open -= 1;
    const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ id: "chatcmpl-1", object: "chat.completion", created: 0, model, choices, usage }));
  }

  const server = createServer((request, response) =>
    answer(request, response).catch((error) => response.writeHead(400).end(String(error))),
  );
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 2_048 }), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close() {
      server.close().closeAllConnections();
      return { calls, mostOpen, tokens: countTokens(texts) };
    },
  };
}

/** No token runs on past a line break into a line's text, so each distinct line is encoded once. */
function countTokens(texts: string[]): number {
  const encoding = getEncoding("o200k_base");
  const lines = new Map<string, number>();
  for (const line of texts.flatMap((text) => text.split(/(?<=\n)(?=[^\s/])/)))
    lines.set(line, (lines.get(line) ?? 0) + 1);
  return [...lines].reduce((sum, [line, times]) => sum + times * encoding.encode(line).length, 0);
}
