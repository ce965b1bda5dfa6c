import type { MockRequest } from "./mock-server.ts";

export const WEATHER_ANSWER = "It is 21 degrees in Paris.";

/** Stands in for OpenAI's chat completions. It calls a tool for 11 and 5 tokens, then answers for 30 and 8. */
export function weatherModel({ json }: MockRequest): object {
  const hasResult = json().messages.some(({ role }: { role: string }) => role === "tool");
  const call = { id: "call_1", type: "function", function: { name: "get_weather", arguments: '{"city":"Paris"}' } };
  const message = hasResult ? { content: WEATHER_ANSWER } : { content: null, tool_calls: [call] };
  const [input, output] = hasResult ? [30, 8] : [11, 5];
  return {
    id: `chatcmpl-${input}`,
    object: "chat.completion",
    created: 1_700_000_000,
    model: "stand-in-1",
    choices: [
      { index: 0, message: { role: "assistant", ...message }, finish_reason: hasResult ? "stop" : "tool_calls" },
    ],
    usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
  };
}
