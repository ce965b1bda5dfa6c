import { CalendarClock, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Schedule } from "../../../../src/core/contracts/automation.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { MenuItem } from "../../../components/overlays/menu.tsx";
import { StatusChip } from "../../../components/results/status.tsx";
import { ConfirmedItem, menuColumn, TimeOr, TwoLines } from "../../../components/tables/cells.tsx";
import { type Column, Table } from "../../../components/tables/table.tsx";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { SettingsPage } from "../layout.tsx";
import { useEditor } from "../parts/editor.ts";
import { describeCron } from "./rhythm.ts";
import { ScheduleSheet } from "./schedule-sheet.tsx";
import { enabledColumn, NewStarterButton, REFRESH_MS, RunLink, SuiteName } from "./shared.tsx";

const SCHEDULE = "/projects/{project}/schedules/{schedule}";

export function SchedulesPage(): ReactNode {
  const { params } = useProject();
  const schedules = useApiList("/projects/{project}/schedules", { params }, REFRESH_MS);
  const editor = useEditor(schedules.data);
  const at = ({ id }: Schedule) => ({ params: { ...params, schedule: id } });

  const menu = (schedule: Schedule): ReactNode => (
    <>
      <MenuItem icon={Pencil} needs="admin" onSelect={() => editor.open(schedule)}>
        Edit schedule
      </MenuItem>
      <ConfirmedItem
        icon={Trash2}
        action="Delete schedule"
        title={`Delete ${schedule.name}?`}
        description="It starts no more runs. Those that it has started stay."
        success="Schedule deleted"
        act={() => api.delete(SCHEDULE, at(schedule))}
      />
    </>
  );
  const columns: Column<Schedule>[] = [
    {
      header: "Schedule",
      cell: ({ name, cron, timezone }) => <TwoLines first={name} second={`${describeCron(cron)} · ${timezone}`} />,
    },
    { header: "Suite", width: 190, hideBelow: "md", cell: ({ suite_id }) => <SuiteName id={suite_id} /> },
    {
      header: "Next run",
      width: 130,
      hideBelow: "sm",
      cell: ({ next_run_at }) => <TimeOr at={next_run_at}>Off</TimeOr>,
    },
    { header: "Last turn", width: 200, hideBelow: "sm", cell: (schedule) => <LastTurn schedule={schedule} /> },
    enabledColumn((schedule, enabled) => api.patch(SCHEDULE, { ...at(schedule), body: { enabled } })),
    menuColumn(({ name }) => name, menu),
  ];
  const create = <NewStarterButton onClick={editor.openNew}>New schedule</NewStarterButton>;
  const empty = (
    <EmptyState icon={CalendarClock} title="No schedules yet" action={create}>
      Run a suite every night, and have its verdict waiting in the morning.
    </EmptyState>
  );
  return (
    <SettingsPage
      title="Schedules"
      description="A schedule runs a suite at set times. It skips a turn while its last run is still open."
      actions={create}
    >
      <Loaded query={schedules}>
        {(rows) => (
          <Table label="Schedules" {...{ columns, rows, empty }} rowKey={({ id }) => id} onOpen={editor.open} />
        )}
      </Loaded>
      {editor.item !== undefined && <ScheduleSheet schedule={editor.item} onClose={editor.close} />}
    </SettingsPage>
  );
}

function LastTurn({ schedule: { last_turn: turn, last_run_id } }: { schedule: Schedule }): ReactNode {
  if (!turn) return <span className="text-faint">None yet</span>;
  const time = <Time at={turn.at} />;
  if (turn.outcome === "started" && last_run_id) return <RunLink run={last_run_id}>Started {time}</RunLink>;
  return (
    <span title={turn.reason?.message} className="flex items-center gap-2 text-muted">
      <StatusChip status={turn.outcome === "skipped" ? "skipped" : "errored"} />
      {time}
    </span>
  );
}
