import type { Run } from "../../core/contracts/run.ts";
import { askingWords } from "../../core/reports/summary.ts";
import { counted, formatCount } from "../../core/text.ts";

const BAR_WIDTH = 20;

export function progressLine({ progress, counts, waiting }: Pick<Run, "progress" | "counts" | "waiting">): string {
  const { done, total, extra_attempts, remaining_ms } = progress;
  const filled = total > 0 ? Math.floor((Math.min(done, total) / total) * BAR_WIDTH) : 0;
  const parts = [
    `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${formatCount(done)}/${formatCount(total)}`,
    remaining_ms !== null && done < total && `${duration(remaining_ms)} left`,
    askingWords(progress) ?? (extra_attempts > 0 && counted(extra_attempts, "extra attempt")),
    counts.failed > 0 && `${formatCount(counts.failed)} failed`,
    counts.errored > 0 && `${formatCount(counts.errored)} errored`,
    waiting?.message,
  ];
  return parts.filter(Boolean).join(" · ");
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
