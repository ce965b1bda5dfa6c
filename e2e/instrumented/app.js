// An application as a team would trace it: `node app.js LIBRARY EXPORTER`. Where it sends its spans is set by the
// standard OTEL_* variables alone, and its model is at OPENAI_BASE_URL.
import { createRequire } from "node:module";
import { trace } from "@opentelemetry/api";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";

const [library, exporter] = process.argv.slice(2);
const SYSTEM = "You report the weather.";
const QUESTION = "What is the weather in Paris?";
const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

const { OTLPTraceExporter } = await import(`@opentelemetry/exporter-trace-otlp-${exporter}`);
const provider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())] });
provider.register();

async function askOpenAI(instrumentation) {
  // Instrumentations patch a package as `require` loads it.
  const require = createRequire(import.meta.url);
  new (require(instrumentation).OpenAIInstrumentation)().setTracerProvider(provider);
  const { completions } = new (require("openai").OpenAI)({ apiKey: "none" }).chat;
  const tools = [{ type: "function", function: { name: "get_weather", parameters } }];
  const messages = [
    { role: "system", content: SYSTEM },
    { role: "user", content: QUESTION },
  ];
  const [{ message }] = (await completions.create({ model: "stand-in", messages, tools })).choices;
  messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: "21 degrees" });
  await completions.create({ model: "stand-in", messages, tools });
}

async function askAiSdk(integration) {
  const { generateText, jsonSchema, registerTelemetry, stepCountIs } = await import("ai");
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  registerTelemetry(new (await import("@ai-sdk/otel"))[integration]());
  await generateText({
    model: createOpenAICompatible({ name: "local", baseURL: process.env.OPENAI_BASE_URL })("stand-in"),
    system: SYSTEM,
    prompt: QUESTION,
    tools: { get_weather: { inputSchema: jsonSchema(parameters), execute: async () => "21 degrees" } },
    stopWhen: stepCountIs(2),
  });
}

const attributes = { "session.id": "session-1", "user.id": "user-1" };
await trace.getTracer("app").startActiveSpan("POST /chat", { attributes }, async (span) => {
  await (library.startsWith("@") ? askOpenAI(library) : askAiSdk(library));
  span.end();
});
await provider.shutdown();
