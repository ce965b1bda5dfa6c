import type { ReactNode } from "react";
import type { ToolCall } from "../../../../src/core/contracts/case.ts";
import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import { gradesOf } from "../../../../src/core/scoring/source-grades.ts";
import { readExpectedCall } from "../../../../src/core/scoring/tool-arguments.ts";
import { Reasoning } from "../../../components/calls/reasoning.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { MarkedText } from "../../../components/results/marked-text.tsx";
import { detailsOf } from "../../../components/results/score-details.tsx";
import { JsonBlock } from "../../../components/ui/blocks.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { quotedSpans, unsupportedSpans } from "./judged-spans.ts";

export function AnswerPart({ result }: { result: ResultDetail }): ReactNode {
  if (result.actual_output === null) return null;
  const spans = unsupportedSpans(result);
  const note =
    result.refusal || result.cut_off ? (
      <Chip tone="warn">{result.refusal ? "Refusal" : "Cut off at the token limit"}</Chip>
    ) : (
      spans.length > 0 && <span className="text-fail text-xs">Unsupported claims are underlined</span>
    );
  return (
    <Part title="Answer" aside={note}>
      <MarkedText label="Answer" text={result.actual_output} spans={spans} tone="fail" />
      <Reasoning text={result.reasoning} />
    </Part>
  );
}

export function Passages({ result }: { result: ResultDetail }): ReactNode {
  const source = result.retrieval_context_source === "dataset" ? ", from the dataset" : "";
  return (
    <>
      <AnswerPart result={result} />
      {keyed(result.retrieval_context).map(([position, text]) => {
        const spans = quotedSpans(result, position);
        const note = spans.length > 0 && <span className="text-muted text-xs">The judge's evidence is underlined</span>;
        return (
          <Part key={position} title={`Passage ${position + 1}${source}`} aside={note}>
            <MarkedText label={`Passage ${position + 1}`} text={text} spans={spans} tone="pass" />
          </Part>
        );
      })}
    </>
  );
}

export function Sources({ result }: { result: ResultDetail }): ReactNode {
  const retrieved = [...new Set(result.source_ids ?? [])];
  const grades = gradesOf(result.case.expected_sources ?? []);
  const missing = [...grades.keys()].filter((id) => !retrieved.includes(id));
  const isGraded = !Array.isArray(result.case.expected_sources);
  const row = (id: string, rank: number | null): ReactNode => (
    <li key={id} className="flex min-h-8 items-center gap-3 px-3 py-1">
      <span className="w-5 shrink-0 text-faint text-xs tabular-nums">{rank ?? "–"}</span>
      <span className="wrap-anywhere min-w-0 grow font-mono text-xs">{id}</span>
      {grades.has(id) && (
        <Chip tone={rank ? "pass" : "fail"}>
          {rank ? "Expected" : "Not retrieved"}
          {isGraded && `, grade ${grades.get(id)}`}
        </Chip>
      )}
    </li>
  );
  return (
    <Part title="Sources, best first">
      <ol className="divide-y rounded-lg border empty:hidden">
        {retrieved.map((id, index) => row(id, index + 1))}
        {missing.map((id) => row(id, null))}
      </ol>
    </Part>
  );
}

export function Tools({ result }: { result: ResultDetail }): ReactNode {
  const judged = Object.values(result.scores)
    .map(detailsOf)
    .find((details) => details?.kind === "tools");
  const called = result.tool_calls ?? result.tools_called.map((name) => ({ name }));
  return (
    <div className="grid @lg:grid-cols-2 gap-5">
      <ToolList
        title="Expected"
        calls={(result.case.expected_tools ?? []).map(readExpectedCall)}
        outcomes={judged?.expected}
      />
      <ToolList title="Called" calls={called} outcomes={judged?.called} />
    </div>
  );
}

interface ToolListProps {
  title: string;
  calls: ToolCall[];
  /** In the order of `calls`. */
  outcomes: { outcome: string }[] | undefined;
}

function ToolList({ title, calls, outcomes }: ToolListProps): ReactNode {
  return (
    <Part title={title}>
      {calls.length === 0 && <p className="text-faint">None</p>}
      {keyed(calls).map(([position, call]) => {
        const outcome = outcomes?.[position]?.outcome;
        const tone = outcome === "called" || outcome === "expected" ? "pass" : "fail";
        return (
          <div key={position} className="flex flex-col gap-2 rounded-lg border p-2.5">
            <div className="flex items-center justify-between gap-2">
              <span className="truncate font-mono text-xs">{call.name}</span>
              {outcome && <Chip tone={tone}>{outcome.replaceAll("_", " ")}</Chip>}
            </div>
            {call.arguments !== undefined && <JsonBlock label={`Arguments of ${call.name}`} value={call.arguments} />}
          </div>
        );
      })}
    </Part>
  );
}
