// Records what Python's instrumentations send, so that the tests need no Python:
//   node e2e/instrumented/record.ts PYTHON LIBRARY…
// PYTHON needs openai, opentelemetry-sdk, opentelemetry-exporter-otlp-proto-http and, for each library:
//   genai          opentelemetry-instrumentation-openai-v2
//   openinference  openinference-instrumentation-openai
//   langchain      openinference-instrumentation-langchain, langchain-openai
//   openllmetry    traceloop-sdk
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startMock } from "../../src/testing/mocks/mock-server.ts";
import { weatherModel } from "../../src/testing/mocks/weather-model.ts";

const [python = "python3", ...libraries] = process.argv.slice(2);
const model = await startMock(weatherModel);
for (const library of libraries) {
  const collector = await startMock(() => new Response(null));
  const env = {
    OPENAI_BASE_URL: model.url,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_SEMCONV_STABILITY_OPT_IN: "gen_ai_latest_experimental",
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "span_only",
    TRACELOOP_BASE_URL: collector.url,
    TRACELOOP_TELEMETRY: "false",
  };
  await promisify(execFile)(python, ["app.py", library], { env, cwd: import.meta.dirname });
  // Protobuf messages that are joined read as one.
  const bodies = collector.requests.filter(({ path }) => path === "/v1/traces").map(({ bytes }) => bytes);
  writeFileSync(join(import.meta.dirname, `${library}.pb`), Buffer.concat(bodies));
  await collector.close();
}
await model.close();
