import type { ReactNode } from "react";
import { formatCount } from "../../../../src/core/text.ts";
import { useApi } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { StatusChip } from "../../../components/results/status.tsx";
import { Card } from "../../../components/ui/page.tsx";
import { ProgressBar } from "../../../components/ui/progress.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";

const NEARLY_FULL = 0.8;
const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** In powers of ten, as quotas are set. */
function formatStored(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${UNITS[power]}`;
}

export function UsagePage(): ReactNode {
  const { id: organization, name } = useProject().organization;
  const report = useApi("/organizations/{organization}/quotas", { params: { organization } });
  const description = `The projects of ${name} share these quotas. A run that uses one up pauses and says so. The server's operator can raise them.`;
  return (
    <SettingsPage title="Usage" width="form" description={description}>
      <Loaded query={report}>
        {({ limits, usage }) => (
          <Card className="divide-y p-0">
            <Quota
              title="Calls today"
              note="To endpoints and judges, since midnight UTC"
              used={usage.calls_today}
              limit={limits.calls_per_day}
            />
            <Quota
              title="Open calls"
              note="Waiting for an answer at one time"
              used={usage.open_calls}
              limit={limits.open_calls}
            />
            <Quota
              title="Storage"
              note="Datasets, documents and results"
              used={usage.stored_bytes}
              limit={limits.stored_bytes}
              format={formatStored}
            />
            <div className="p-5">
              <QuotaLine title="API requests" note="For each person or API key">
                {formatCount(limits.requests_per_minute)} a minute
              </QuotaLine>
            </div>
          </Card>
        )}
      </Loaded>
    </SettingsPage>
  );
}

interface Named {
  title: string;
  note: string;
}

function Quota({
  used,
  limit,
  format = formatCount,
  ...named
}: Named & { used: number; limit: number; format?(amount: number): string }): ReactNode {
  const isTight = used >= limit * NEARLY_FULL;
  return (
    <div className="flex flex-col gap-3 p-5">
      <QuotaLine {...named}>
        {isTight && <StatusChip status="errored">{used >= limit ? "Used up" : "Nearly used up"}</StatusChip>}{" "}
        <span className="font-semibold text-ink text-lg">{format(used)}</span> of {format(limit)}
      </QuotaLine>
      <ProgressBar
        label={named.title}
        total={limit}
        parts={[[Math.min(used, limit), isTight ? "bg-warn-mark" : "bg-accent"]]}
      />
    </div>
  );
}

function QuotaLine({ title, note, children }: Named & { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-1">
      <div>
        <h2 className="font-medium">{title}</h2>
        <p className="text-muted text-xs">{note}</p>
      </div>
      <p className="text-muted tabular-nums">{children}</p>
    </div>
  );
}
