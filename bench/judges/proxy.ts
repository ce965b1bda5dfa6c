import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { AddressInfo, ListenOptions } from "node:net";
import { text } from "node:stream/consumers";

export interface JudgeAddress {
  baseUrl: string;
  model: string;
  apiKey?: string;
  maxOutputTokens: number;
}

export interface ProxiedCall {
  status: number;
  input_tokens: number;
  output_tokens: number;
  reply: string;
}

export interface CountingProxy {
  port: number;
  /** The calls since it was last asked. */
  takeCalls(): ProxiedCall[];
  close(): void;
}

/** Passes chat completions on unchanged, but for the key, and counts tokens as the judge's own server reports them. */
export async function startProxy(judge: JudgeAddress, place: ListenOptions): Promise<CountingProxy> {
  const calls: ProxiedCall[] = [];
  const server = http.createServer(async (request, response) => {
    const { status, body } = await forward(judge, await text(request)).catch((error) => ({
      status: 502,
      body: JSON.stringify({ error: { message: String(error) } }),
    }));
    const { usage, choices } = status === 200 ? JSON.parse(body) : { usage: null, choices: null };
    calls.push({
      status,
      input_tokens: usage?.prompt_tokens ?? 0,
      output_tokens: usage?.completion_tokens ?? 0,
      reply: choices?.[0]?.message?.content ?? body,
    });
    response.writeHead(status, { "content-type": "application/json" }).end(body);
  });
  await once(server.listen(place), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    takeCalls: () => calls.splice(0),
    close: () => server.close().closeAllConnections(),
  };
}

/** Not `fetch`, which gives up on a model that takes five minutes. */
async function forward({ baseUrl, apiKey }: JudgeAddress, body: string): Promise<{ status: number; body: string }> {
  const url = new URL(`${baseUrl.replace(/\/$/, "")}/chat/completions`);
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const request = (url.protocol === "https:" ? https : http).request(url, { method: "POST", headers }).end(body);
  const [response] = (await once(request, "response")) as [IncomingMessage];
  return { status: response.statusCode ?? 502, body: await text(response) };
}
