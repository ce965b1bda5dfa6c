import { API_PREFIX } from "../contracts/route.ts";

/** All that an OpenTelemetry SDK needs. The variables are those for traces alone, so its logs and metrics stay put. */
export function exporterVariables(origin: string, key: string): string {
  return [
    `OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${origin}${API_PREFIX}/otlp/v1/traces`,
    `OTEL_EXPORTER_OTLP_TRACES_HEADERS=Authorization=Bearer%20${key}`,
    "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf",
  ].join("\n");
}
