import type { ReactNode } from "react";
import { LIMITS } from "../../../../src/core/limits.ts";
import { useOptionalPart } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { ListInput, OptionalInput } from "../../../components/forms/text-inputs.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import { Choice } from "./choice.tsx";
import { BLANK_POLLING, type RequestDraft } from "./request-draft.ts";

const ARRIVALS = [
  { value: "response", label: "In the response" },
  { value: "polling", label: "Job, then polling" },
] as const;
const STATUS_METHODS = (["GET", "POST"] as const).map((method) => ({ value: method, label: method }));
const SECONDS = { min: 0, max: LIMITS.callSeconds, step: "any" };

export function ArrivalFields({ draft }: { draft: RequestDraft }): ReactNode {
  const polling = useOptionalPart(draft.bind("polling"), BLANK_POLLING);
  return (
    <>
      <Choice
        label="Answer arrives"
        options={ARRIVALS}
        value={polling.checked ? "polling" : "response"}
        onValue={(arrival) => polling.onChecked(arrival === "polling")}
      />
      {polling.checked && <PollingFields draft={draft} />}
    </>
  );
}

function PollingFields({ draft }: { draft: RequestDraft }): ReactNode {
  const { bind, values } = draft;
  return (
    <div className="grid gap-4 sm:grid-cols-6">
      <Field
        label="Status URL"
        name="polling.status_url"
        hint="{{response.id}} takes id from the first response. Status requests carry the same headers."
        className="sm:col-span-6"
      >
        <Input
          mono
          required
          placeholder="https://api.example.com/jobs/{{response.id}}"
          {...bind("polling.status_url")}
        />
      </Field>
      <Field
        label="Status field"
        name="polling.status_field"
        optional
        hint="The path of the job's state."
        className="sm:col-span-3"
      >
        <OptionalInput mono placeholder="Such as status" {...bind("polling.status_field")} />
      </Field>
      <Field
        label="Error field"
        name="polling.error_field"
        optional
        hint="The path of a failed job's message."
        className="sm:col-span-3"
      >
        <OptionalInput mono placeholder="Such as error" {...bind("polling.error_field")} />
      </Field>
      {!values.polling?.status_field && (
        <Field
          label="Actual output path"
          name="response.actual_output"
          hint="Without a status field, the job is done once this path finds a value."
          className="sm:col-span-6"
        >
          <OptionalInput mono placeholder="Such as result.answer" {...bind("response.actual_output")} />
        </Field>
      )}
      <Field label="Done values" name="polling.done_values" hint="Separated by commas." className="sm:col-span-2">
        <ListInput {...bind("polling.done_values")} />
      </Field>
      <Field
        label="Pending values"
        name="polling.pending_values"
        hint="Any other status is pending too."
        className="sm:col-span-2"
      >
        <ListInput {...bind("polling.pending_values")} />
      </Field>
      <Field
        label="Failed values"
        name="polling.failed_values"
        hint="The case ends as an error."
        className="sm:col-span-2"
      >
        <ListInput {...bind("polling.failed_values")} />
      </Field>
      <Field label="Every (ms)" name="polling.interval_ms" className="sm:col-span-2">
        <NumberInput min={1} max={LIMITS.callSeconds * 1000} {...bind("polling.interval_ms")} />
      </Field>
      <Field label="Give up after (s)" name="polling.timeout_seconds" className="sm:col-span-2">
        <NumberInput {...SECONDS} {...bind("polling.timeout_seconds")} />
      </Field>
      <Field label="Status method" className="sm:col-span-2">
        <Select options={STATUS_METHODS} {...bind("polling.method")} />
      </Field>
    </div>
  );
}

export function AdvancedFields({ draft }: { draft: RequestDraft }): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Timeout (seconds)"
          name="timeout_seconds"
          hint={`Up to ${LIMITS.callSeconds}. A test waits 60 at most.`}
        >
          <NumberInput {...SECONDS} {...draft.bind("timeout_seconds")} />
        </Field>
        <Field label="Max retries" name="max_retries" hint="Up to 10, in runs only. Each is another request.">
          <NumberInput min={0} max={10} {...draft.bind("max_retries")} />
        </Field>
      </div>
      <Field
        label="Other origins that may receive secrets"
        name="secret_origins"
        optional
        hint="One on each line. Needed only when a variable or a response supplies the host."
      >
        <ListInput lines placeholder="https://*.preview.example.com" {...draft.bind("secret_origins")} />
      </Field>
      <Switch
        label="Ask a case again to rule out noise"
        hint="Turn this off if a request has side effects or is costly."
        needs="admin"
        checked={draft.values.extra_attempts}
        onChecked={(checked) => draft.change({ extra_attempts: checked })}
      />
    </div>
  );
}
