import type { ConnectorDefinition } from "../../../../core/contracts/connector.ts";
import { parsePath } from "../../../../core/paths/parse.ts";
import type { Path } from "../../../../core/paths/syntax.ts";
import { compileRequests } from "../../../../core/request/compile.ts";
import { namesUsed } from "../../../../core/request/uses.ts";
import { type JobStatus, jobStatusReader } from "../../../../core/response/job-status.ts";
import type { Reading } from "../../../../core/response/reading.ts";
import { type ConnectorContext, type RequestTemplate, requestTemplate } from "../../calling/context.ts";

const TRIAL_JOB_SECONDS = 120;

export interface Polling extends RequestTemplate {
  intervalMs: number;
  pendingValues: string[];
  timeoutSeconds: number;
  responsePaths: Path[];
  statusOf(reading: Reading): JobStatus;
}

export interface HttpConnector extends ConnectorContext {
  first: RequestTemplate;
  polling: Polling | null;
}

export function compileHttp(context: ConnectorContext, definition: ConnectorDefinition): HttpConnector {
  const { polling } = definition;
  const { first, status } = compileRequests(definition);
  return {
    ...context,
    first: requestTemplate(context, first),
    polling:
      polling && status
        ? {
            ...requestTemplate(context, status),
            intervalMs: polling.interval_ms,
            pendingValues: polling.pending_values,
            timeoutSeconds: Math.min(polling.timeout_seconds, context.trial ? TRIAL_JOB_SECONDS : Infinity),
            responsePaths: namesUsed(definition, "response").map(parsePath),
            statusOf: jobStatusReader(polling, context.mapping),
          }
        : null,
  };
}
