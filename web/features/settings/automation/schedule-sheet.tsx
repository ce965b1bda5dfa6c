import type { ReactNode } from "react";
import type { Schedule } from "../../../../src/core/contracts/automation.ts";
import type { JsonObject } from "../../../../src/core/json.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Pairs } from "../../../components/forms/pairs.tsx";
import { OptionalInput } from "../../../components/forms/text-inputs.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { FormSheet } from "../parts/forms.tsx";
import { cronOf, rhythmOf } from "./rhythm.ts";
import { SuiteField } from "./shared.tsx";
import { TimingFields } from "./timing-fields.tsx";

const SCHEDULES = "/projects/{project}/schedules";
const NIGHTLY = "0 2 * * *";

export function ScheduleSheet({ schedule, onClose }: { schedule: Schedule | null; onClose(): void }): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const draft = useDraft(
    {
      name: schedule?.name,
      suite: schedule?.suite_id ?? url.suite ?? "",
      rhythm: rhythmOf(schedule?.cron ?? NIGHTLY),
      timezone: schedule?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
      labels: schedule?.labels ?? {},
      // The paths into any JSON are endless, which the form's types cannot follow.
      variables: (schedule?.variables ?? {}) as Record<string, unknown>,
    },
    schedule?.etag,
  );
  const { dirty, bind } = draft;
  const action = useAction(save, { success: "Schedule saved", inlineError: true, onDone: onClose });

  function save(): Promise<Schedule> {
    const { rhythm, ...rest } = draft.values;
    const body = { ...rest, variables: rest.variables as JsonObject, cron: cronOf(rhythm) };
    if (!schedule) return api.post(SCHEDULES, { params, body });
    const request = { params: { ...params, schedule: schedule.id }, body };
    return draft.save((headers) => api.patch(`${SCHEDULES}/{schedule}`, { ...request, headers }));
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
        <OptionalInput required={schedule !== null} maxLength={200} placeholder="The suite's name" {...bind("name")} />
      </Field>
      <TimingFields rhythm={bind("rhythm")} timezone={bind("timezone")} />
      <Pairs name="labels" noun="Label" hint="Put on every run that this schedule starts." {...bind("labels")} />
      <Pairs
        name="variables"
        noun="Variable"
        hint="Values for every case, in place of its columns."
        {...bind("variables")}
      />
    </FormSheet>
  );
}
