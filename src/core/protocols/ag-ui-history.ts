import type { Message } from "@ag-ui/core";
import { fieldOf, textOf, type Value } from "../exact-json.ts";

type Assistant = Extract<Message, { role: "assistant" }>;

/**
 * The messages that a run added, under the agent's own ids, since agents that keep the thread merge by id. A tool call
 * with no result is left out: it was meant for a front end, and models refuse a history that has one.
 */
export function messagesOfRun(events: Value[]): Message[] {
  const messages = new Map<string, Message>();
  const calls = new Map<string, { parent: string; name: string; arguments: string }>();
  const others = new Set<string>();
  const assistant = (id: string): Assistant => {
    const known = messages.get(id);
    const message: Assistant = known?.role === "assistant" ? known : { id, role: "assistant" };
    messages.set(id, message);
    return message;
  };
  let [message, call] = ["", ""];
  for (const event of events) {
    const text = (name: string): string => textOf(fieldOf(event, name) ?? "");
    const type = text("type");
    if (type.startsWith("TEXT_MESSAGE_")) {
      message = text("messageId") || message;
      if (!["", "assistant"].includes(text("role"))) others.add(message);
      if (text("delta") && !others.has(message))
        assistant(message).content = (assistant(message).content ?? "") + text("delta");
    } else if (type === "TOOL_CALL_RESULT") {
      const [id, made] = [text("toolCallId"), calls.get(text("toolCallId"))];
      if (!made) continue;
      const { parent, ...called } = made;
      assistant(parent).toolCalls = [
        ...(assistant(parent).toolCalls ?? []),
        { id, type: "function", function: called },
      ];
      messages.set(`result ${id}`, {
        id: text("messageId") || `${id}-result`,
        role: "tool",
        toolCallId: id,
        content: text("content"),
      });
    } else if (type.startsWith("TOOL_CALL_")) {
      call = text("toolCallId") || call;
      const made = calls.get(call) ?? {
        parent: text("parentMessageId") || call,
        name: text("toolCallName"),
        arguments: "",
      };
      calls.set(call, { ...made, arguments: made.arguments + text("delta") });
    }
  }
  return [...messages.values()];
}
