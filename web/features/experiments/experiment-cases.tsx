import { useNavigate } from "@tanstack/react-router";
import { Equal } from "lucide-react";
import type { ReactNode } from "react";
import type { Experiment, ExperimentCase } from "../../../src/core/contracts/experiment.ts";
import { formatCount } from "../../../src/core/text.ts";
import { apiQuery } from "../../api/queries.ts";
import { useRowWindow } from "../../api/row-window.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { Checkbox } from "../../components/forms/toggle.tsx";
import { STATUSES } from "../../components/results/status.tsx";
import type { Column } from "../../components/tables/table.tsx";
import { VirtualTable } from "../../components/tables/virtual-table.tsx";
import { TONE_TEXT } from "../../components/ui/chip.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { EmptyState, ErrorState, LoadingState } from "../../components/ui/states.tsx";

export function ExperimentCases({ experiment }: { experiment: Experiment }): ReactNode {
  const [url, setUrl] = useUrlState();
  const only = url.only ? "disagreements" : undefined;
  return (
    <section aria-label="Cases" className="flex min-h-96 grow flex-col gap-2">
      <Checkbox
        label={`Only cases on which the variants disagree (${formatCount(experiment.disagreements)})`}
        checked={only !== undefined}
        onChecked={(checked) => setUrl({ only: checked ? "disagreements" : undefined })}
      />
      <Rows key={only} experiment={experiment} only={only} />
    </section>
  );
}

function Answer({ status, text }: ExperimentCase["answers"][number]): ReactNode {
  if (!status) return "–";
  const { icon: Icon, tone, word } = STATUSES[status];
  return (
    <span className="flex items-center gap-1.5" title={text ?? undefined}>
      <Icon role="img" aria-label={word} className={cx("shrink-0", TONE_TEXT[tone])} />
      <bdi className="truncate text-muted">{text}</bdi>
    </span>
  );
}

function Rows({
  experiment: { id, variants },
  only,
}: {
  experiment: Experiment;
  only: "disagreements" | undefined;
}): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const { total, error, refetch, rowAt, onRange } = useRowWindow<ExperimentCase>((page) =>
    apiQuery("/projects/{project}/experiments/{experiment}/cases", {
      params: { ...params, experiment: id },
      query: { only, ...page },
    }),
  );
  const columns: Column<ExperimentCase>[] = [
    { header: "Input", cell: ({ input }) => <bdi>{input}</bdi> },
    ...variants.map(({ name }, index) => ({
      header: name,
      cell: ({ answers }: ExperimentCase) => answers[index] && <Answer {...answers[index]} />,
    })),
  ];

  /** Side by side: a variant that passes the case, and one that does not. */
  function open({ case_id, answers }: ExperimentCase): void {
    const base = Math.max(
      0,
      answers.findIndex(({ status }) => status === "passed"),
    );
    const differing = answers.findIndex(({ status }) => status !== answers[base]?.status);
    const candidate = differing >= 0 ? differing : (base + 1) % variants.length;
    const search = { base: variants[base]?.run_id, candidate: variants[candidate]?.run_id, case: case_id };
    void navigate({ to: "/projects/$project/compare", params, search });
  }

  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (total === undefined) return <LoadingState />;
  if (total === 0) return <EmptyState icon={Equal} title="The variants agree on every case" />;
  return (
    <div className="relative grow">
      <VirtualTable
        label="Cases by variant"
        count={total}
        {...{ columns, rowAt, onRange }}
        onOpen={open}
        className="absolute inset-x-0 top-0 max-h-full"
      />
    </div>
  );
}
