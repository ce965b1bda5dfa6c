import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Trace, TraceScores } from "../../../../src/core/contracts/trace.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Part } from "../../../components/overlays/drawer.tsx";
import { ScoreCard } from "../../../components/results/score-card.tsx";
import { Transcript } from "../../../components/results/transcript.tsx";
import { describeTokens, PassageList, Value } from "../../../components/traces/span-details.tsx";
import { Disclosure, Facts } from "../../../components/ui/blocks.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { formatDateTime } from "../../../text/dates.ts";
import { formatCost, formatDuration } from "../../../text/numbers.ts";
import { LABEL_KEYS, LABELS } from "../list/trace-filter.ts";

export function TraceOverview({ trace }: { trace: Trace }): ReactNode {
  const { params } = useProject();
  const { input, actual_output, error, transcript, retrieval_context, tools_called } = trace;
  const labels = LABEL_KEYS.map((key): [string, ReactNode] => [
    LABELS[key],
    trace[key] ? (
      <Link key={key} to="/projects/$project/traces" params={params} search={{ [key]: trace[key] }} className="link">
        {trace[key]}
      </Link>
    ) : null,
  ]);
  return (
    <>
      {error !== null && (
        <Notice tone="warn" title="A span failed">
          {error}
        </Notice>
      )}
      {input === null && actual_output === null && (
        <Notice title="Its spans hold no input or answer">
          Have your instrumentation record message content, or set input.value and output.value on the root span.
        </Notice>
      )}
      {transcript && (
        <Disclosure summary="The whole conversation">
          <Transcript messages={transcript} />
        </Disclosure>
      )}
      <Value title="Input" value={input} />
      <Value title="Answer" value={actual_output} />
      {trace.monitors.map((scored) => (
        <MonitorScores key={scored.monitor_id} scored={scored} />
      ))}
      {retrieval_context.length > 0 && <PassageList passages={retrieval_context} />}
      <Facts
        facts={[
          ["Started", formatDateTime(trace.started_at)],
          ["Latency", formatDuration(trace.latency_ms)],
          ["Tools", tools_called.join(", ") || null],
          ["Tokens", describeTokens(trace.token_usage)],
          ["Cost", trace.cost_usd === null ? null : formatCost(trace.cost_usd)],
          ...labels,
        ]}
      />
    </>
  );
}

function MonitorScores({ scored }: { scored: TraceScores }): ReactNode {
  const { params } = useProject();
  const monitors = useApiList("/projects/{project}/monitors", { params }).data;
  const saved = useApiList("/projects/{project}/evaluators", { params }).data ?? [];
  const monitor = monitors?.find(({ id }) => id === scored.monitor_id);
  const named = [...(monitor?.evaluators ?? []).filter((each) => typeof each !== "string"), ...saved];
  return (
    <Part title={monitor ? `Scores of ${monitor.name}` : monitors ? "Scores of a deleted monitor" : "Scores"}>
      {Object.entries(scored.scores).map(([id, score]) => (
        <ScoreCard key={id} name={named.find((each) => each.id === id)?.name ?? id} score={score} />
      ))}
    </Part>
  );
}
