import type { ReactNode } from "react";
import { cx } from "./class-names.ts";

interface ProgressBarProps {
  label: string;
  total: number;
  /** Each part's size and background class. */
  parts: [amount: number, className: string][];
  className?: string;
}

export function ProgressBar({ label, total, parts, className }: ProgressBarProps): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={parts.reduce((sum, [amount]) => sum + amount, 0)}
      aria-valuemax={total}
      className={cx("flex h-1.5 overflow-hidden rounded-full bg-hover", className)}
    >
      {parts.map(([amount, color]) => (
        <div
          key={color}
          style={{ width: `${(100 * amount) / Math.max(total, 1)}%`, minWidth: amount > 0 ? 2 : 0 }}
          className={cx("transition-[width] duration-300", color)}
        />
      ))}
    </div>
  );
}
