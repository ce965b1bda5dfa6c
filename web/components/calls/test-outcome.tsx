import type { ReactNode } from "react";
import type { TestResult } from "../../../src/core/contracts/connector-test.ts";
import { formatDuration } from "../../text/numbers.ts";
import { exchangeTitles } from "../../text/steps.ts";
import { ExchangeView } from "../results/exchange.tsx";
import { StatusChip } from "../results/status.tsx";
import { Disclosure } from "../ui/blocks.tsx";
import { keyed } from "../ui/keyed.ts";
import { Notice } from "../ui/notice.tsx";
import { Time } from "../ui/time.tsx";
import { Reasoning } from "./reasoning.tsx";

/** Whether a connector's test worked, why not, and what crossed the wire. */
export function TestOutcome({ test }: { test: TestResult }): ReactNode {
  const { ok, status, latency_ms, error, skipped_fields: skipped, exchanges, tested_at } = test;
  const titles = exchangeTitles(exchanges, (position, count) =>
    count === 1 ? "As it was sent" : position === 0 ? "First request" : "Last status request",
  );
  return (
    <section aria-label="Test result" className="flex min-w-0 flex-col gap-3">
      <p role="status" className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted tabular-nums">
        <StatusChip status={ok ? "passed" : "failed"}>{ok ? "OK" : "Failed"}</StatusChip>
        <span className="font-medium text-ink">{status === null ? "No reply" : `HTTP ${status}`}</span>
        <span>{formatDuration(latency_ms)}</span>
        <span className="ml-auto text-faint text-xs">
          <Time at={tested_at} />
        </span>
      </p>
      {!ok && error && <Notice tone="fail">{error.message}</Notice>}
      {skipped.length > 0 && (
        <Notice title={`Skipped file ${skipped.length > 1 ? "fields" : "field"}: ${skipped.join(", ")}`}>
          No document was attached. A run takes them from the dataset.
        </Notice>
      )}
      <Reasoning text={test.answer?.reasoning} />
      <Disclosure summary="Rendered request">
        {keyed(exchanges).map(([position, exchange]) => (
          <ExchangeView key={position} title={titles[position] ?? ""} exchange={{ ...exchange, error: null }} />
        ))}
      </Disclosure>
    </section>
  );
}
