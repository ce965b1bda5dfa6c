import { ARTICLES } from "./articles.ts";
import { indexArticles, type Passage, type Search } from "./retrieval.ts";
import { STOCK, type ToolCall, Tools } from "./tools.ts";

export interface Release {
  model: string;
  search: Search;
}

export const CURRENT_RELEASE: Release = {
  model: "demo-assistant-1",
  search: indexArticles(ARTICLES, Number.POSITIVE_INFINITY),
};

/** Keeps its index small by taking only the start of each article, and so has lost what the longer ones end with. */
export const NEXT_RELEASE: Release = { model: "demo-assistant-2", search: indexArticles(ARTICLES, 3) };

/** Cheaper to run, and knows only the first sentences of each article. */
export const LITE_RELEASE: Release = { model: "demo-assistant-lite", search: indexArticles(ARTICLES, 2) };

/** What a conversation has established so far. */
export interface Memory {
  order?: string;
  /** The message that is waiting for an order number. */
  unanswered?: string;
}

export interface Reply {
  answer: string;
  sources: Passage[];
  tool_calls: ToolCall[];
  model: string;
  /** In words, as there is no model to count tokens. */
  usage: { input_tokens: number; output_tokens: number };
}

const ASKS_ABOUT_OWN_ORDER = /\b(?:my (?:order|parcel)|it arrive|return it|send it back)\b/i;
const WANTS_RETURN = /\b(?:return|send .{0,30}back)\b/i;

export function reply(release: Release, message: string, memory: Memory = {}): Reply {
  const tools = new Tools();
  const sources: Passage[] = [];
  const answer =
    aboutOrder(message, memory, tools) ?? aboutStock(message, tools) ?? fromArticles(message, release, tools, sources);
  const read = [message, ...sources.map(({ text }) => text)].join(" ");
  const usage = { input_tokens: read.split(/\s+/).length, output_tokens: answer.split(/\s+/).length };
  return { answer, sources, tool_calls: tools.calls, model: release.model, usage };
}

function aboutOrder(message: string, memory: Memory, tools: Tools): string | undefined {
  const mentioned = /\b\d{4}\b/.exec(message)?.[0];
  if (!mentioned && !ASKS_ABOUT_OWN_ORDER.test(message)) return undefined;
  const request = `${memory.unanswered ?? ""} ${message}`;
  const number = mentioned ?? memory.order;
  memory.order = number;
  memory.unanswered = number ? undefined : message;
  if (!number) return "What is your order number?";
  const order = tools.lookUpOrder(number);
  if (!order) return `I cannot find order ${number}. Please check the number.`;
  if (WANTS_RETURN.test(request)) {
    if (order.status !== "delivered") return `Order ${number} is not delivered yet, so it cannot be returned.`;
    const started = tools.startReturn(number);
    return started
      ? `I have started return ${started} for the ${order.item}.`
      : `It is too late to return the ${order.item}.`;
  }
  const arrival = order.parcel && tools.trackParcel(order.parcel);
  return `Order ${number}, the ${order.item}, is ${order.status}${arrival ? ` and arrives on ${arrival}` : ""}.`;
}

function aboutStock(message: string, tools: Tools): string | undefined {
  const product = [...STOCK.keys()].find((name) => message.toLowerCase().includes(name));
  if (!product || !/\b(?:stock|available|have)\b/i.test(message)) return undefined;
  const count = tools.checkStock(product);
  return count > 0 ? `Yes, we have ${count} of the ${product} in stock.` : `The ${product} is sold out.`;
}

function fromArticles(message: string, release: Release, tools: Tools, sources: Passage[]): string {
  sources.push(...release.search(message));
  tools.record(
    "search_articles",
    { query: message },
    sources.map(({ id }) => id),
  );
  return sources[0]?.text ?? "I could not find that in our help pages. I will pass your question to the shop.";
}
