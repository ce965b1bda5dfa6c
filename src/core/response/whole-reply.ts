import { invalid } from "../errors.ts";
import { fieldOf, isFields, type Value } from "../exact-json.ts";
import type { JoinedReply } from "./reading.ts";
import { a2aEvent, isWorking } from "./streams/a2a-event.ts";
import { among, type Dialect } from "./streams/dialect.ts";
import { errorIn, joinEvents } from "./streams/join.ts";
import { A2A, MCP, PROTOCOL_ERRORS } from "./streams/protocols.ts";
import { shows } from "./streams/recognise.ts";
import { ANTHROPIC_TOOLS, GEMINI, OLLAMA, openAiChat, responseItems, responsesOutcome } from "./streams/vendors.ts";

const SAID = "output[?(@.type=='message' && @.phase!='commentary')].content[*]";

/** A reply that is not streamed is read as a stream of one event. */
const WHOLE_DIALECTS: Dialect[] = [
  { ...openAiChat("message"), signs: [{ where: "@.choices[0].message || @.choices[0].finish_reason" }] },
  {
    name: "openai_responses",
    signs: [{ where: "@.object=='response' || @.output[0].type=='message' || @.output[0].type=='reasoning'" }],
    text: [{ path: `${SAID}.text` }],
    reasoning: [
      { path: "output[?(@.type=='reasoning')]['summary','content'][*].text" },
      { path: "output[?(@.phase=='commentary')].content[*].text" },
    ],
    ...responseItems((filter) => ({ each: `output[?(${filter})]` })),
    ...responsesOutcome("@"),
    refusal: [{ path: `${SAID}.refusal` }, ...responsesOutcome("@").refusal],
    error: [{ ...among("status", "failed", "cancelled"), path: "error" }],
  },
  {
    name: "anthropic",
    signs: [{ where: "@.stop_reason && @.content || @.type=='message' && @.content[0].type" }],
    text: [{ path: "content[?(@.type=='text')].text" }],
    reasoning: [{ path: "content[?(@.type=='thinking')].thinking" }],
    tool_calls: [{ each: `content[?(${among("type", ...ANTHROPIC_TOOLS).where})]`, name: "name", arguments: "input" }],
    refusal: [among("stop_reason", "refusal")],
    cut_off: [among("stop_reason", "max_tokens", "model_context_window_exceeded")],
  },
  {
    name: "bedrock",
    signs: [{ where: "@.stopReason && @.output.message" }],
    text: [{ path: "output.message.content[*].text" }],
    reasoning: [{ path: "output.message.content[*].reasoningContent.reasoningText.text" }],
    tool_calls: [{ each: "output.message.content[*].toolUse", name: "name", arguments: "input" }],
    refusal: [among("stopReason", "guardrail_intervened", "content_filtered")],
    cut_off: [among("stopReason", "max_tokens", "model_context_window_exceeded")],
  },
  GEMINI,
  { ...OLLAMA, signs: [{ where: "@.done==true && @.model && (@.message.role || @.response)" }] },
  A2A,
  MCP,
];

const FAILURES: Dialect = { name: "json", text: [], error: PROTOCOL_ERRORS };

export function replyError(reason: string): Error {
  return invalid("reply_error", `The reply reported an error: ${reason}`);
}

/** What a reply in a known vendor's or protocol's shape says. Throws `reply_error` if it says that it failed. */
export function readWholeReply(root: Value): JoinedReply | undefined {
  // JSON-RPC answers a batch with a list.
  if (Array.isArray(root)) for (const item of root) if (fieldOf(item, "jsonrpc")) readWholeReply(item);
  if (!isFields(root)) return undefined;
  const event = { name: "message", text: "", data: root, offset: 0 };
  const dialect = WHOLE_DIALECTS.find((each) => shows(event, each));
  const error = (dialect && errorIn(event, dialect)) ?? errorIn(event, FAILURES);
  if (error !== null) throw replyError(error);
  if (dialect === A2A && isWorking(a2aEvent(root)))
    throw invalid(
      "task_unfinished",
      "The A2A task is not finished. Use a connector of the kind a2a, which waits for it.",
    );
  return dialect && joinEvents([event], dialect);
}
