import type { ReactNode } from "react";
import type { Estimate } from "../../../src/core/contracts/figures.ts";
import { formatInterval, type Unit } from "../../text/figures.ts";
import { Tooltip } from "../overlays/tooltip.tsx";

export function Interval({ estimate, unit }: { estimate: Estimate; unit: Unit }): ReactNode {
  return (
    <Tooltip content="The 95% interval: where the figure is likely to lie over many more cases like these.">
      <span className="cursor-help">{formatInterval(estimate, unit)}</span>
    </Tooltip>
  );
}

interface StatProps {
  label: string;
  value: ReactNode;
  /** Beside the value, such as its change. */
  aside?: ReactNode;
  note?: ReactNode;
}

export function Stat({ label, value, aside, note }: StatProps): ReactNode {
  return (
    <div className="min-w-0">
      <p className="text-muted text-xs">{label}</p>
      <p className="mt-0.5 flex flex-wrap items-baseline gap-x-2">
        <span className="font-semibold text-xl tabular-nums tracking-tight">{value}</span>
        {aside}
      </p>
      <p className="min-h-4 text-faint text-xs tabular-nums">{note}</p>
    </div>
  );
}
