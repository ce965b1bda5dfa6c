import { ArrowUpRight, SearchX } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { ComparedCase, Comparison } from "../../../src/core/contracts/comparison.ts";
import type { ResultDetail } from "../../../src/core/contracts/result.ts";
import { reviewWords } from "../../../src/core/reports/summary.ts";
import { useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { Segmented } from "../../components/forms/segmented.tsx";
import { Drawer, Part } from "../../components/overlays/drawer.tsx";
import { CaseHistory } from "../../components/results/case-history.tsx";
import { caseTitle } from "../../components/results/case-name.ts";
import { Table } from "../../components/tables/table.tsx";
import { TextBlock } from "../../components/ui/blocks.tsx";
import { ButtonLink } from "../../components/ui/button.tsx";
import { CopyButton } from "../../components/ui/copy-button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { EmptyState, Loaded } from "../../components/ui/states.tsx";
import { formatScore } from "../../text/numbers.ts";
import { bugReport } from "../runs/result/bug-report.ts";
import { AcceptCaseButton } from "../runs/run/approve-dialog.tsx";
import { BeforeAndAfter, useResultOf } from "./before-and-after.tsx";
import { attemptsInWords, CaseChange } from "./case-change.tsx";
import { DiffText } from "./diff-text.tsx";
import { Failures } from "./failures.tsx";
import { diffWords } from "./word-diff.ts";

const SIDES = [
  ["base", "Baseline"],
  ["candidate", "Candidate"],
] as const;

export function CaseDrawer({ comparison, caseId }: { comparison: Comparison; caseId: string }): ReactNode {
  const { params } = useProject();
  const [, setUrl] = useUrlState();
  const found = useApi("/projects/{project}/comparisons/{comparison}/cases", {
    params: { ...params, comparison: comparison.id },
    query: { case_id: caseId },
  });
  const compared = found.data?.items[0];
  const [before, after] = [useResultOf(compared?.base), useResultOf(compared?.candidate)];
  const header = (
    <>
      <h2 title={caseId} className="truncate font-semibold text-base">
        {compared ? caseTitle(compared) : caseId}
      </h2>
      {compared && <CaseChange compared={compared} />}
      {compared?.candidate && comparison.candidate.run_id && (
        <CaseActions runId={comparison.candidate.run_id} compared={compared} result={after} />
      )}
    </>
  );
  if (!compared) {
    return (
      <Drawer label="Case" header={header} onClose={() => setUrl({ case: undefined })}>
        <Loaded query={found}>{() => <EmptyState icon={SearchX} title="Neither run asked that case" />}</Loaded>
      </Drawer>
    );
  }

  const links = SIDES.map(([side]) => {
    const { run_id, number } = comparison[side];
    if (!run_id || !compared[side]) return null;
    const target = { params: { ...params, run: run_id }, search: { case: caseId } };
    return (
      <ButtonLink key={side} to="/projects/$project/runs/$run" {...target} size="sm" icon={ArrowUpRight}>
        Open in run #{number}
      </ButtonLink>
    );
  });
  return (
    <Drawer label="Case" header={header} onClose={() => setUrl({ case: undefined })}>
      <div className="relative flex min-h-0 grow flex-col gap-5 overflow-y-auto border-t p-5 *:shrink-0">
        {compared.input !== null && (
          <Part title="Input">
            <TextBlock label="Input" text={compared.input} />
          </Part>
        )}
        <Answers compared={compared} />
        {comparison.candidate.run_id && compared.candidate && (
          <Failures runId={comparison.candidate.run_id} caseId={caseId} />
        )}
        {before && after && <BeforeAndAfter before={before} after={after} />}
        <Values compared={compared} evaluators={comparison.evaluators} />
        {comparison.candidate.run_id && compared.candidate && (
          <CaseHistory run={comparison.candidate.run_id} caseId={caseId} />
        )}
        <Part title="Requests and attempts">
          <div className="flex flex-wrap gap-2">{links}</div>
        </Part>
      </div>
    </Drawer>
  );
}

function CaseActions({
  runId,
  compared,
  result,
}: {
  runId: string;
  compared: ComparedCase;
  result: ResultDetail | undefined;
}): ReactNode {
  const run = useApi("/projects/{project}/runs/{run}", { params: { ...useProject().params, run: runId } }).data;
  if (!run) return null;
  return (
    <span className="ml-auto flex items-center gap-1">
      {result && (
        <CopyButton
          label="Copy as a bug report"
          shortcut="c"
          text={bugReport(run, result, location.href, compared.base?.actual_output)}
        />
      )}
      <AcceptCaseButton run={run} caseId={compared.case_id} />
    </span>
  );
}

const LAYOUTS = [
  { value: "words", label: "Changed words" },
  { value: "sides", label: "Side by side" },
];

function Answers({ compared }: { compared: ComparedCase }): ReactNode {
  const [layout, setLayout] = useState("words");
  const [base, candidate] = [compared.base?.actual_output, compared.candidate?.actual_output];
  const stretches = useMemo(() => (base && candidate ? diffWords(base, candidate) : undefined), [base, candidate]);
  const tallies = SIDES.flatMap(([side, name]) =>
    compared[side]
      ? `${name} ${[attemptsInWords(compared[side]), ...Object.entries(compared[side].reviews).map(([id, review]) => reviewWords(id, review))].join("; ")}.`
      : [],
  );
  const cut = compared.base?.truncated || compared.candidate?.truncated ? " Open a run for the whole answer." : "";
  return (
    <div className="flex flex-col gap-2">
      {stretches && <Segmented label="How answers are shown" options={LAYOUTS} value={layout} onValue={setLayout} />}
      {stretches && layout === "words" ? (
        <TextBlock label="Changed words" text={candidate ?? ""}>
          <DiffText {...{ compared, stretches }} />
        </TextBlock>
      ) : (
        <div className="grid @lg:grid-cols-2 gap-4">
          {SIDES.map(([side, name]) => {
            const text = compared[side]?.actual_output ?? null;
            return (
              <Part key={side} title={`${name}'s answer`}>
                {text === null ? (
                  <Notice>{compared[side]?.error?.message ?? "This side has no stored answer."}</Notice>
                ) : (
                  <TextBlock label={`${name}'s answer`} text={text}>
                    {stretches && <DiffText {...{ compared, stretches }} only={side} />}
                  </TextBlock>
                )}
              </Part>
            );
          })}
        </div>
      )}
      <p className="text-faint text-xs">
        {tallies.join(" ")}
        {cut}
      </p>
      <p className="text-faint text-xs max-lg:hidden">
        Keys: j and k for the next and previous case, p to overrule, a to accept, c to copy as a bug report.
      </p>
    </div>
  );
}

function Values({ compared, evaluators }: { compared: ComparedCase; evaluators: Comparison["evaluators"] }): ReactNode {
  const [before, after] = SIDES.map(([side]) => new Map(Object.entries(compared[side]?.values ?? {})));
  const ids = [...new Set([...(after?.keys() ?? []), ...(before?.keys() ?? [])])];
  const rows = ids.map((id) => ({ id, base: before?.get(id) ?? null, candidate: after?.get(id) ?? null }));
  if (rows.length === 0) return null;
  return (
    <Table
      label="Scores"
      rows={rows}
      rowKey={({ id }) => id}
      shortcuts={false}
      columns={[
        { header: "Evaluator", cell: ({ id }) => evaluators.find((evaluator) => evaluator.id === id)?.name ?? id },
        { header: "Baseline", width: 92, align: "right", cell: ({ base }) => formatScore(base) },
        {
          header: "Candidate",
          width: 100,
          align: "right",
          cell: ({ base, candidate }) => {
            if (base === null || candidate === null || base === candidate) return formatScore(candidate);
            const [look, arrow] = candidate < base ? ["text-fail", "↓"] : ["text-pass", "↑"];
            return <span className={`font-medium ${look}`}>{`${arrow} ${formatScore(candidate)}`}</span>;
          },
        },
      ]}
    />
  );
}
