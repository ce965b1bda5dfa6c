import { randomUUID } from "node:crypto";
import type { WebSocket } from "ws";
import { type Agent, reasonOf, wordsOf } from "./agent.ts";

/** A socket is a conversation. It greets, and answers each `{"message": …}` word by word. */
export function chatOver(socket: WebSocket, agent: Agent): void {
  const conversation = randomUUID();
  const send = (frame: object): void => socket.send(JSON.stringify(frame));
  send({ type: "welcome", text: "How can I help?" });
  socket.on("error", () => socket.terminate());
  socket.on("message", async (frame) => {
    try {
      const { message } = JSON.parse(String(frame));
      if (typeof message !== "string") throw new Error('Send JSON such as {"message": "Hello"}.');
      for (const text of wordsOf((await agent(message, conversation)).answer)) send({ type: "token", text });
      send({ type: "done" });
    } catch (error) {
      send({ type: "error", message: reasonOf(error) });
    }
  });
}
