import type { ReactNode } from "react";
import { formatDateTime, formatRelative } from "../../text/dates.ts";

/** "3 hours ago", with the exact time on hover. */
export function Time({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={formatDateTime(at)}>
      {formatRelative(at)}
    </time>
  );
}
