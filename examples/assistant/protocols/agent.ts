import type { IncomingMessage, ServerResponse } from "node:http";

/** Answers one turn, or throws. Each protocol here serves such an agent, through its official SDK. */
export type Agent = (message: string, conversation: string) => Promise<Answer>;

export interface Answer {
  answer: string;
  tool_calls?: { name: string; arguments: unknown }[];
}

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export function wordsOf(text: string): string[] {
  return text.split(/(?= )/);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
