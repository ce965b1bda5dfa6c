import { UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { EvaluatorAgreement } from "../../../src/core/contracts/comparison.ts";
import type { Confusion, Estimate } from "../../../src/core/contracts/figures.ts";
import { counted, formatCount } from "../../../src/core/text.ts";
import { useProject } from "../../app/project.ts";
import { ButtonLink } from "../../components/ui/button.tsx";
import { Chip } from "../../components/ui/chip.tsx";
import { cx } from "../../components/ui/class-names.ts";
import { Card } from "../../components/ui/page.tsx";
import { Stat } from "../../components/ui/stat.tsx";
import { EmptyState } from "../../components/ui/states.tsx";
import { formatInterval } from "../../text/figures.ts";
import { formatPercent, formatScore } from "../../text/numbers.ts";

export interface NamedAgreement extends EvaluatorAgreement {
  title: string;
  /** Which definition the reviewed scores came from. */
  note?: string | undefined;
}

export function AgreementList({ items }: { items: NamedAgreement[] }): ReactNode {
  const { params } = useProject();
  if (items.length === 0) {
    const runs = (
      <ButtonLink to="/projects/$project/runs" params={params}>
        Go to runs
      </ButtonLink>
    );
    return (
      <EmptyState icon={UserCheck} title="No reviews yet" action={runs} className="rounded-lg border">
        Open a result of any run and pass or fail its scores. You will see here how often the evaluator agrees with you.
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      <p className="max-w-3xl text-muted">
        Reviews count towards the definition that gave the score. If you review only the scores that look wrong,
        agreement will seem lower than it is.
      </p>
      {items.map((item) => (
        <AgreementCard key={`${item.evaluator_id} ${item.fingerprint}`} item={item} />
      ))}
    </div>
  );
}

function AgreementCard({ item }: { item: NamedAgreement }): ReactNode {
  const { title, note, reviews, agreement, kappa, failures_caught, confusion } = item;
  return (
    <Card role="group" aria-label={title} className="flex flex-wrap items-center gap-x-10 gap-y-4">
      <div className="flex min-w-0 grow basis-96 flex-col gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="truncate font-semibold text-base">{title}</h2>
          {note && <Chip>{note}</Chip>}
          <span className="text-muted">{counted(reviews, "review")}</span>
        </div>
        <div className="grid grid-cols-3 gap-4">
          <Rate label="Agreement" estimate={agreement} />
          <Stat
            label="Cohen's kappa"
            value={formatScore(kappa)}
            note={kappa === null ? "All verdicts are alike" : "0 is chance, 1 is perfect"}
          />
          <Rate label="Failures caught" estimate={failures_caught} />
        </div>
      </div>
      <ConfusionTable confusion={confusion} />
    </Card>
  );
}

function Rate({ label, estimate }: { label: string; estimate: Estimate | null }): ReactNode {
  const note = estimate ? formatInterval(estimate, "rate") : "None reviewed";
  return <Stat label={label} value={formatPercent(estimate?.value ?? null)} note={note} />;
}

function ConfusionTable({ confusion }: { confusion: Confusion }): ReactNode {
  const cell = (count: number, agrees: boolean): ReactNode => (
    <td
      className={cx(
        "h-8 rounded-sm bg-subtle text-center font-medium text-sm tabular-nums",
        count > 0 && (agrees ? "bg-pass-soft text-pass" : "bg-fail-soft text-fail"),
      )}
    >
      {formatCount(count)}
    </td>
  );
  const heading = (scope: "row" | "col", words: string): ReactNode => (
    <th scope={scope} className={cx("px-1.5 font-normal", scope === "row" && "pl-0 text-left")}>
      {words}
    </th>
  );
  return (
    <table aria-label="Reviews against scores" className="border-separate border-spacing-0.5 text-muted text-xs">
      <thead>
        <tr>
          <td />
          {heading("col", "Scored pass")}
          {heading("col", "Scored fail")}
        </tr>
      </thead>
      <tbody>
        <tr>
          {heading("row", "Reviewed pass")}
          {cell(confusion.both_pass, true)}
          {cell(confusion.only_reviewer, false)}
        </tr>
        <tr>
          {heading("row", "Reviewed fail")}
          {cell(confusion.only_evaluator, false)}
          {cell(confusion.both_fail, true)}
        </tr>
      </tbody>
    </table>
  );
}
