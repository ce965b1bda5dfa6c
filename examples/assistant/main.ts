import { withProtocols } from "./protocols/index.ts";
import { ASSISTANT_PORT, startAssistant } from "./server.ts";
import { collectorOf } from "./tracing.ts";

const port = Number(process.env.PORT ?? ASSISTANT_PORT);
try {
  const { url } = await startAssistant({ port, extend: withProtocols, collector: collectorOf(process.env) });
  console.log(`The demo assistant is at ${url}, and its regressed release at ${url}/next. Ctrl+C stops it.`);
} catch (error) {
  console.error(`Cannot listen on port ${port} (${(error as Error).message}). Set PORT to another.`);
  process.exitCode = 2;
}
