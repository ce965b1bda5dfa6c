import { Anchor } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../../src/core/contracts/run.ts";
import { Chip } from "../../components/ui/chip.tsx";
import { ProgressBar } from "../../components/ui/progress.tsx";

export function BaselineChip(): ReactNode {
  return (
    <Chip tone="accent" icon={Anchor}>
      Baseline
    </Chip>
  );
}

export function LabelChips({ labels }: { labels: Record<string, string> }): ReactNode {
  return Object.entries(labels).map(([name, value]) => (
    <Chip key={name} title={`${name}: ${value}`} className="max-w-56 font-normal">
      {name} <span className="text-ink">{value}</span>
    </Chip>
  ));
}

export function CountsBar({ counts, className }: { counts: Run["counts"]; className?: string }): ReactNode {
  return (
    <ProgressBar
      label="Finished results"
      total={counts.total}
      className={className}
      parts={[
        [counts.passed, "bg-pass-mark"],
        [counts.failed, "bg-fail-mark"],
        [counts.errored, "bg-warn-mark"],
        [counts.unscored, "bg-line-strong"],
      ]}
    />
  );
}
