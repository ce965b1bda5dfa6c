import type { ChatMessage } from "../../contracts/trace.ts";
import { isJsonObject, type Json } from "../../json.ts";
import { labelAt, objectOf, structured } from "./attributes.ts";
import { messageOf, messagesOf } from "./messages.ts";

// A chain, an agent or a function is recorded with whatever it took and gave. These find the words in that.

const TEXT_KEYS = {
  user: [
    "question",
    "query",
    "input",
    "message",
    "prompt",
    "user_input",
    "text",
    "messages",
    "input_messages",
    "new_message",
    "contents",
  ],
  assistant: [
    "answer",
    "output",
    "response",
    "result",
    "final_output",
    "reply",
    "text",
    "content",
    "messages",
    "choices",
  ],
};
const DEEPEST = 4;

export type Speaker = keyof typeof TEXT_KEYS;

/** The user's latest message. Of an assistant's, the latest that says anything. */
export function lastSaid(messages: ChatMessage[], speaker: Speaker): string | undefined {
  return messages.findLast(({ role, content }) => role === speaker && content !== "")?.content;
}

/** `undefined` when the value is data rather than something said. */
export function wordsIn(value: Json | undefined, speaker: Speaker, depth = 0): string | undefined {
  if (typeof value === "string") return value || undefined;
  if (depth > DEEPEST) return undefined;
  if (Array.isArray(value)) return lastSaid(messagesOf(value) ?? [], speaker);
  if (!isJsonObject(value)) return undefined;
  const message = messageOf(value);
  if (message) return lastSaid([message], speaker);
  for (const key of TEXT_KEYS[speaker]) {
    const words = wordsIn(value[key], speaker, depth + 1);
    if (words) return words;
  }
  if (speaker !== "user") return undefined;
  // Of a function's arguments, those with no name: the question, if no other is a text.
  const [only, ...others] = Array.isArray(value.args)
    ? value.args.filter((each) => typeof each === "string")
    : Object.values(value);
  return others.length === 0 ? wordsIn(only, speaker, depth + 1) : undefined;
}

/** `undefined` unless the value is a list. Its items are texts, or documents with their text in a usual place. */
export function passagesOf(value: Json | undefined): string[] | undefined {
  const parsed = structured(value);
  const list = objectOf(parsed).documents ?? parsed;
  if (!Array.isArray(list)) return undefined;
  return list.flatMap((item) => {
    if (typeof item === "string") return [item];
    const document = objectOf(objectOf(item).document ?? objectOf(item).kwargs ?? item);
    return labelAt(document, "content", "page_content", "pageContent", "text", "document.content") ?? [];
  });
}
