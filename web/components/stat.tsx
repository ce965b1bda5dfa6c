import type { ReactNode } from "react";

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
