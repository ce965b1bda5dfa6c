import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import type { JudgeTest, SavedJudge } from "../../../../src/core/contracts/judge.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { readAgain } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { bringIntoView, Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { UsedBy } from "../../../components/records/used-by.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { formatDuration } from "../../../text/numbers.ts";
import { FormSheet } from "../parts/forms.tsx";
import { AdvancedFields, ConnectionFields, type JudgeValues } from "./judge-fields.tsx";

const JUDGES = "/projects/{project}/judges";

const BLANK_JUDGE: JudgeValues = { name: "", provider: "openai", model: "", api_key: "" };

function inputOf({
  id,
  etag,
  used_by,
  has_api_key,
  last_test,
  created_at,
  updated_at,
  ...input
}: SavedJudge): JudgeValues {
  return { ...input, api_key: "" };
}

export function JudgeSheet({ judge, onClose }: { judge: SavedJudge | null; onClose(): void }): ReactNode {
  const { params } = useProject();
  const draft = useDraft(judge ? inputOf(judge) : BLANK_JUDGE, judge?.etag);
  const body = draft.values;
  const { name: _, ...definition } = body;
  const save = useAction(
    () =>
      judge
        ? draft.save((headers) =>
            api.put(`${JUDGES}/{judge}`, { params: { ...params, judge: judge.id }, body, headers }),
          )
        : api.post(JUDGES, { params, body }),
    { success: "Judge saved", inlineError: true, onDone: onSaved },
  );
  const test = useAction(
    (tried: typeof definition) => api.post(`${JUDGES}/test`, { params, body: { definition: tried, judge: judge?.id } }),
    { inlineError: true },
  );
  // A result says nothing about values that were typed after it.
  const isCurrent = JSON.stringify(test.variables) === JSON.stringify(definition);
  const result = isCurrent ? test.data : !draft.dirty && judge?.last_test;

  function onSaved({ id }: SavedJudge): void {
    // The server records only its own test of what is saved. If that one is lost, the judge just shows as untested.
    if (isCurrent && test.data)
      void api.post(`${JUDGES}/{judge}/test`, { params: { ...params, judge: id } }).then(readAgain, () => {});
    onClose();
  }

  const testButton = (
    <Button
      icon={FlaskConical}
      needs="admin"
      loading={test.isPending}
      disabledReason={definition.model.trim() ? undefined : "Name a model first."}
      onClick={() => test.mutate(definition)}
    >
      Test
    </Button>
  );
  return (
    <FormSheet
      title={judge?.name ?? "New judge"}
      submit="Save judge"
      action={{ ...save, error: save.error ?? (isCurrent && test.error) }}
      dirty={draft.dirty}
      beside={testButton}
      onClose={onClose}
    >
      {judge && <UsedBy record={judge} />}
      <Field label="Name" name="name">
        <Input required autoFocus={!judge} maxLength={200} placeholder="Main judge" {...draft.bind("name")} />
      </Field>
      <ConnectionFields draft={draft} hasKey={judge?.has_api_key ?? false} />
      <Disclosure summary="Advanced">
        <AdvancedFields draft={draft} />
      </Disclosure>
      {result && <TestResult key={result.tested_at} test={result} />}
    </FormSheet>
  );
}

function TestResult({ test: { error, warnings, call, latency_ms } }: { test: JudgeTest }): ReactNode {
  return (
    <div ref={bringIntoView} role="status" className="flex scroll-my-4 flex-col gap-2">
      <Notice tone={error ? "fail" : "pass"} title={error ? "The test failed" : "The judge works"}>
        {error?.message ?? `${call?.model} answered in ${formatDuration(latency_ms)}.`}
      </Notice>
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
    </div>
  );
}
