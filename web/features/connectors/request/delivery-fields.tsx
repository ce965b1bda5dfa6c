import type { ReactNode } from "react";
import { LIMITS } from "../../../../src/core/limits.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import { Choice } from "./choice.tsx";
import { binderOf, type RequestDraft } from "./request-values.ts";

const ARRIVALS = [
  { value: "response", label: "In the response" },
  { value: "polling", label: "Job, then polling" },
] as const;
const STATUS_METHODS = ["GET", "POST"].map((method) => ({ value: method, label: method }));
const SECONDS = { type: "number", min: 0, max: LIMITS.callSeconds, step: "any" };

export function ArrivalFields({ draft }: { draft: RequestDraft }): ReactNode {
  return (
    <>
      <Choice label="Answer arrives" options={ARRIVALS} {...draft.bind("arrival")} />
      {draft.values.arrival === "polling" && <PollingFields draft={draft} />}
    </>
  );
}

function PollingFields({ draft }: { draft: RequestDraft }): ReactNode {
  const bind = binderOf(draft, "polling");
  return (
    <div className="grid gap-4 sm:grid-cols-6">
      <Field
        label="Status URL"
        name="polling.status_url"
        hint="{{response.id}} takes id from the first response. Status requests carry the same headers."
        className="sm:col-span-6"
      >
        <Input mono required placeholder="https://api.example.com/jobs/{{response.id}}" {...bind("status_url")} />
      </Field>
      <Field
        label="Status field"
        name="polling.status_field"
        optional
        hint="The path of the job's state."
        className="sm:col-span-3"
      >
        <Input mono placeholder="Such as status" {...bind("status_field")} />
      </Field>
      <Field
        label="Error field"
        name="polling.error_field"
        optional
        hint="The path of a failed job's message."
        className="sm:col-span-3"
      >
        <Input mono placeholder="Such as error" {...bind("error_field")} />
      </Field>
      {draft.values.polling.status_field.trim() === "" && (
        <Field
          label="Actual output path"
          name="response.actual_output"
          hint="Without a status field, the job is done once this path finds a value."
          className="sm:col-span-6"
        >
          <Input mono placeholder="Such as result.answer" {...draft.bind("actual_output")} />
        </Field>
      )}
      <Field label="Done values" name="polling.done_values" hint="Separated by commas." className="sm:col-span-2">
        <Input mono {...bind("done_values")} />
      </Field>
      <Field
        label="Pending values"
        name="polling.pending_values"
        hint="Any other status is pending too."
        className="sm:col-span-2"
      >
        <Input mono {...bind("pending_values")} />
      </Field>
      <Field
        label="Failed values"
        name="polling.failed_values"
        hint="The case ends as an error."
        className="sm:col-span-2"
      >
        <Input mono {...bind("failed_values")} />
      </Field>
      <Field label="Every (ms)" name="polling.interval_ms" className="sm:col-span-2">
        <Input type="number" min={1} max={LIMITS.callSeconds * 1000} {...bind("interval_ms")} />
      </Field>
      <Field label="Give up after (s)" name="polling.timeout_seconds" className="sm:col-span-2">
        <Input {...SECONDS} {...bind("timeout_seconds")} />
      </Field>
      <Field label="Status method" className="sm:col-span-2">
        <Select options={STATUS_METHODS} {...bind("method")} />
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
          <Input {...SECONDS} {...draft.bind("timeout_seconds")} />
        </Field>
        <Field label="Max retries" name="max_retries" hint="Up to 10, in runs only. Each is another request.">
          <Input type="number" min={0} max={10} {...draft.bind("max_retries")} />
        </Field>
      </div>
      <Field
        label="Other origins that may receive secrets"
        name="secret_origins"
        optional
        hint="One on each line. Needed only when a variable or a response supplies the host."
      >
        <Textarea mono rows={1} placeholder="https://*.preview.example.com" {...draft.bind("secret_origins")} />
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
