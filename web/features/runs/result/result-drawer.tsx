import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { ResultDetail } from "../../../../src/core/contracts/result.ts";
import type { Run } from "../../../../src/core/contracts/run.ts";
import { shownInput } from "../../../../src/core/datasets/shown-input.ts";
import { apiQuery } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Drawer } from "../../../components/overlays/drawer.tsx";
import { DrawerTabs, type Panel, panel } from "../../../components/overlays/drawer-tabs.tsx";
import { caseTitle } from "../../../components/results/case-name.ts";
import { ExchangeView } from "../../../components/results/exchange.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { Trace } from "../../../components/results/trace.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { CopyButton } from "../../../components/ui/copy-button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { exchangeTitles } from "../../../text/steps.ts";
import { AcceptCaseButton } from "../run/approve-dialog.tsx";
import { Attempts } from "./attempts.tsx";
import { bugReport } from "./bug-report.ts";
import { Conversation } from "./conversation.tsx";
import { Passages, Sources, Tools } from "./evidence.tsx";
import { Overview } from "./overview.tsx";

const RUN = "/projects/{project}/runs/{run}";
const Spans = lazy(() => import("./spans.tsx"));

export function ResultDrawer({ run, caseId }: { run: Run; caseId: string }): ReactNode {
  const params = { ...useProject().params, run: run.id };
  const [url, setUrl] = useUrlState();
  // A link from another run knows the case, but not which result is its own here.
  const lookup = useQuery({
    ...apiQuery(`${RUN}/rows`, { params, query: { case_id: caseId, limit: 1 } }),
    enabled: url.result === undefined,
  });
  const id = url.result ?? lookup.data?.items[0]?.id;
  const detail = useQuery({
    ...apiQuery(`${RUN}/results/{result}`, { params: { ...params, result: String(id) } }),
    enabled: id !== undefined,
    gcTime: 30_000,
  });
  const header = (
    <>
      <h2 title={caseId} className="truncate font-semibold text-base">
        {caseTitle({ case_id: caseId, input: detail.data ? shownInput(detail.data.case) : null })}
      </h2>
      {detail.data && <StatusChip status={detail.data.status} />}
      {detail.data?.case.critical && <Chip tone="warn">Critical</Chip>}
      {detail.data?.extra && <Chip>Extra attempt</Chip>}
      {detail.data && (
        <CopyButton
          label="Copy as a bug report"
          shortcut="c"
          text={bugReport(run, detail.data, location.href)}
          className="ml-auto"
        />
      )}
      {detail.data && <AcceptCaseButton run={run} caseId={caseId} />}
    </>
  );

  return (
    <Drawer
      label="Result"
      header={header}
      onClose={() => setUrl({ case: undefined, result: undefined, tab: undefined })}
    >
      {id === undefined ? (
        <Loaded query={lookup}>{() => <EmptyState icon={SearchX} title="This run did not ask that case" />}</Loaded>
      ) : (
        <Loaded query={detail}>
          {(result) => <DrawerTabs key={result.id} label="Parts of the result" panels={panelsOf(run, result)} />}
        </Loaded>
      )}
    </Drawer>
  );
}

/** Only the panels that have something to show. */
function panelsOf(run: Run, result: ResultDetail): (Panel | false)[] {
  const { retrieval_context, tools_called, transcript, trace, exchanges, attempts } = result;
  const hasTools = tools_called.length > 0 || result.case.expected_tools !== undefined;
  const hasSources = Boolean(result.source_ids?.length) || result.case.expected_sources !== undefined;
  const titles = exchangeTitles(exchanges, (position) => `Request ${position + 1}`);
  const requests = keyed(exchanges).map(([position, exchange]) => (
    <ExchangeView key={position} title={titles[position] ?? ""} exchange={exchange} />
  ));
  return [
    panel("Answer", <Overview run={run} result={result} />),
    retrieval_context.length > 0 && panel("Passages", <Passages result={result} />, retrieval_context.length),
    hasSources && panel("Sources", <Sources result={result} />, result.source_ids?.length),
    hasTools && panel("Tools", <Tools result={result} />, tools_called.length),
    transcript !== null && panel("Transcript", <Conversation result={result} messages={transcript} />),
    trace !== null && trace !== undefined && panel("Trace", <Trace trace={trace} />),
    result.trace_ids.length > 0 &&
      panel(
        "Spans",
        <Suspense>
          <Spans traceIds={result.trace_ids} />
        </Suspense>,
      ),
    exchanges.length > 0 && panel("Requests", requests, exchanges.length),
    attempts.length > 1 && panel("Attempts", <Attempts result={result} />, attempts.length),
  ];
}
