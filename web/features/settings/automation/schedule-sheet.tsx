import type { ReactNode } from "react";
import type { Schedule } from "../../../../src/core/contracts/automation.ts";
import type { Json } from "../../../../src/core/json.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { FormSheet } from "../parts/forms.tsx";
import { type Pair, PairsField, recordOf } from "./pairs.tsx";
import { cronOf, rhythmOf } from "./rhythm.ts";
import { SuiteField } from "./shared.tsx";
import { TimingFields } from "./timing-fields.tsx";

const SCHEDULES = "/projects/{project}/schedules";
const NIGHTLY = "0 2 * * *";

function textOf(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function ScheduleSheet({ schedule, onClose }: { schedule: Schedule | null; onClose(): void }): ReactNode {
  const { params } = useProject();
  const savedVariables = Object.entries(schedule?.variables ?? {});
  const { values, dirty, bind } = useDraft({
    name: schedule?.name ?? "",
    suite: schedule?.suite_id ?? "",
    rhythm: rhythmOf(schedule?.cron ?? NIGHTLY),
    timezone: schedule?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    labels: Object.entries(schedule?.labels ?? {}),
    variables: savedVariables.map(([name, value]): Pair => [name, textOf(value)]),
  });
  const action = useAction(save, { success: "Schedule saved", inlineError: true, onDone: onClose });

  function save(): Promise<Schedule> {
    const { name, suite, rhythm, timezone } = values;
    const typed = recordOf(values.variables);
    // A number or a list that was set through the API stays one, unless its text was edited.
    const untouched = savedVariables.filter(([key, value]) => typed[key] === textOf(value));
    const variables = { ...typed, ...Object.fromEntries(untouched) };
    const body = {
      name: name.trim() || undefined,
      suite,
      cron: cronOf(rhythm),
      timezone,
      labels: recordOf(values.labels),
      variables,
    };
    if (!schedule) return api.post(SCHEDULES, { params, body });
    return api.patch(`${SCHEDULES}/{schedule}`, { params: { ...params, schedule: schedule.id }, body });
  }

  const trouble = schedule?.last_turn?.reason;
  return (
    <FormSheet title={schedule?.name ?? "New schedule"} submit="Save schedule" {...{ action, dirty, onClose }}>
      {trouble && (
        <Notice tone="warn" title="The last turn started no run">
          {trouble.message}
        </Notice>
      )}
      <SuiteField {...bind("suite")} />
      <Field label="Name" name="name" optional={!schedule}>
        <Input required={schedule !== null} maxLength={200} placeholder="The suite's name" {...bind("name")} />
      </Field>
      <TimingFields rhythm={bind("rhythm")} timezone={bind("timezone")} />
      <PairsField noun="Label" hint="Put on every run that this schedule starts." {...bind("labels")} />
      <PairsField noun="Variable" hint="Values for every case, in place of its columns." {...bind("variables")} />
    </FormSheet>
  );
}
