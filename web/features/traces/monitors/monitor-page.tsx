import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { History, Pause, Pencil, Play, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Monitor } from "../../../../src/core/contracts/monitor.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { apiQuery, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Menu, MenuItem } from "../../../components/overlays/menu.tsx";
import { ConfirmedItem } from "../../../components/tables/cells.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Page, Section } from "../../../components/ui/page.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { usePeriod } from "../list/trace-filter.ts";
import { PeriodSelect } from "../list/trace-filters.tsx";
import { TraceDrawer } from "../trace/trace-drawer.tsx";
import { TraceCharts } from "../trace-charts.tsx";
import { TraceTable } from "../trace-table.tsx";
import { MonitorSheet } from "./monitor-sheet.tsx";
import { MonitorStatus } from "./monitor-status.tsx";

const MONITOR = "/projects/{project}/monitors/{monitor}";
const REFRESH_MS = 5_000;
const ALERTS_SHOWN = 5;

export function MonitorPage(): ReactNode {
  const params = useParams({ from: "/projects/$project/monitors/$monitor" });
  const query = useQuery({ ...apiQuery(MONITOR, { params }), refetchInterval: REFRESH_MS });
  return <Loaded query={query}>{(monitor) => <MonitorView monitor={monitor} />}</Loaded>;
}

function MonitorView({ monitor }: { monitor: Monitor }): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const { from } = usePeriod();
  const { id, name, problem, counts, today, judge, daily_judge_calls } = monitor;
  const filter = { monitor: id, from };
  const tally = `In all, ${formatCount(counts.passed)} passed, ${formatCount(counts.failed)} failed and ${formatCount(counts.errored + counts.unscored)} could not be scored.`;
  const spent = ` Today it has made ${formatCount(today.judge_calls)} of its ${counted(daily_judge_calls, "judge call")}.`;
  return (
    <Page
      title={name}
      width="full"
      parent={
        <Link to="/projects/$project/monitors" params={params}>
          Monitors
        </Link>
      }
      badges={<MonitorStatus monitor={monitor} />}
      actions={<Actions monitor={monitor} from={from} />}
      aside={url.trace && <TraceDrawer id={url.trace} />}
    >
      {problem && (
        <Notice tone="warn" title="It cannot score">
          {problem.message}
        </Notice>
      )}
      {today.over_cap > 0 && (
        <Notice tone="warn" title={`${counted(today.over_cap, "trace")} went unscored today`}>
          The daily cap is reached. Raise it, or lower the share to score so that the calls last the whole day.
        </Notice>
      )}
      <Section title="Scored traces" description={tally + (judge ? spent : "")} actions={<PeriodSelect />}>
        <TraceCharts key={counts.passed + counts.failed > 0 ? "scored" : "empty"} filter={filter} />
      </Section>
      <Alerts alerts={monitor.alerts} />
      <Section title="Failed traces">
        <TraceTable filter={{ ...filter, score_status: "failed" }} nothing="None has failed in this period." />
      </Section>
    </Page>
  );
}

function Alerts({ alerts }: Pick<Monitor, "alerts">): ReactNode {
  const { params } = useProject();
  const webhooks = useApiList("/projects/{project}/webhooks", { params }).data;
  const isUnheard = webhooks?.every(({ enabled, events }) => !enabled || !events.includes("monitor.alert"));
  const advice = isUnheard && (
    <>
      No webhook takes alerts, so they show only here.{" "}
      <Link to="/projects/$project/settings/webhooks" params={params} className="link underline">
        Add one
      </Link>
    </>
  );
  return (
    <Section title="Alerts" description={advice}>
      {alerts.length === 0 && <p className="text-muted">There have been none.</p>}
      {alerts.slice(0, ALERTS_SHOWN).map(({ id, at, message }) => (
        <Notice key={id} tone="warn" action={<Time at={at} />}>
          {message}
        </Notice>
      ))}
    </Section>
  );
}

function Actions({ monitor, from }: { monitor: Monitor; from: string }): ReactNode {
  const params = { ...useProject().params, monitor: monitor.id };
  const navigate = useNavigate();
  const [isEditing, setEditing] = useState(false);
  const { enabled } = monitor;
  const toggle = useAction(() => api.patch(MONITOR, { params, body: { enabled: !enabled } }));
  const backfill = useAction(() => api.post(`${MONITOR}/backfill`, { params, body: { from } }), {
    success: "Scoring the stored traces of this period",
  });
  async function remove(): Promise<void> {
    await api.delete(MONITOR, { params });
    await navigate({ to: "/projects/$project/monitors", params });
  }
  const close = (): void => setEditing(false);
  return (
    <>
      <Button icon={History} needs="admin" loading={backfill.isPending} onClick={() => backfill.mutate()}>
        Score stored traces
      </Button>
      <Button icon={Pencil} needs="admin" onClick={() => setEditing(true)}>
        Edit
      </Button>
      <Menu>
        <MenuItem icon={enabled ? Pause : Play} needs="admin" onSelect={() => toggle.mutate()}>
          {enabled ? "Pause" : "Resume"}
        </MenuItem>
        <ConfirmedItem
          icon={Trash2}
          action="Delete monitor"
          title={`Delete ${monitor.name}?`}
          description="Its alerts go with it. Its scores stay with their traces."
          success="Monitor deleted"
          act={remove}
        />
      </Menu>
      {isEditing && <MonitorSheet monitor={monitor} onSaved={close} onClose={close} />}
    </>
  );
}
