import { useNavigate } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { problemOf } from "../../../api/problems.ts";
import { readAgain } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { Button } from "../../../components/ui/button.tsx";
import { Card, Section } from "../../../components/ui/page.tsx";
import { CaseSelection } from "./case-selection.tsx";
import type { Choices } from "./choices.ts";
import { draftOf, findSaved, labelsOf, type SuiteDraft, selectionOf, WHOLE_RUN, whatIsMissing } from "./draft.ts";
import { EvaluatorPicker } from "./evaluator-picker.tsx";
import { Forecast, useForecast } from "./forecast.tsx";
import { GateFields } from "./gate-fields.tsx";
import { SourceFields } from "./source-fields.tsx";

interface RunFormProps {
  choices: Choices;
  /** Of the suite that the form started from. */
  savedId: string | undefined;
  initial: SuiteDraft;
}

export function RunForm({ choices, savedId, initial }: RunFormProps): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const [, setUrl] = useUrlState();
  // A new suite is saved once, even if its run then fails to start.
  const [id, setId] = useState(savedId);
  const saved = findSaved(choices.suites, id);
  const draft = useDraft(saved ? draftOf(saved) : initial, saved?.etag);
  const { values: suite, dirty: edited, change } = draft;
  const [run, setRun] = useState(WHOLE_RUN);
  useUnsavedEdits(edited);

  const missing = whatIsMissing(suite, run);
  const unchanged = edited ? undefined : saved?.id;
  const forecast = useForecast(
    missing
      ? undefined
      : { suite: unchanged ?? { ...suite, name: savedId ? initial.name : "Forecast" }, ...selectionOf(run) },
  );

  async function save(): Promise<string> {
    if (unchanged) return unchanged;
    const stored = await draft.save((headers) =>
      id
        ? api.put("/projects/{project}/suites/{suite}", { params: { ...params, suite: id }, body: suite, headers })
        : api.post("/projects/{project}/suites", { params, body: suite }),
    );
    setId(stored.id);
    return stored.id;
  }

  const submit = useAction(
    async (then: "run" | "leave") => {
      const suiteId = await save();
      if (then === "leave") return navigate({ to: "/projects/$project/suites", params, ignoreBlocker: true });
      const body = { suite: suiteId, ...selectionOf(run), labels: labelsOf(run) };
      const started = await api.post("/projects/{project}/runs", { params, body }).catch((error) => {
        // The suite was saved all the same.
        void readAgain();
        throw error;
      });
      return navigate({
        to: "/projects/$project/runs/$run",
        params: { ...params, run: started.id },
        ignoreBlocker: true,
      });
    },
    { inlineError: true },
  );
  const isRefused = problemOf(forecast.error)?.status === 400;
  const button = (then: "run" | "leave") =>
    ({
      needs: "member",
      disabledReason: missing ?? (then === "run" && isRefused ? "Correct what stops it first." : undefined),
      disabled: submit.isPending,
      loading: submit.isPending && submit.variables === then,
    }) as const;
  const suites = choices.suites.map(({ id, name }) => ({ value: id, label: name }));

  return (
    <Form error={submit.error} onSubmit={() => submit.mutate("run")}>
      <div className="grid @3xl:grid-cols-[minmax(0,1fr)_19rem] items-start gap-x-10 gap-y-6">
        <div className="flex flex-col divide-y *:py-6 *:first:pt-0 *:last:pb-0">
          <Section
            title="Suite"
            description="These choices are saved under its name, so that its runs can be compared."
          >
            <div className="grid @xl:grid-cols-2 gap-4">
              {suites.length > 0 && (
                <Field label="Suite">
                  <Select
                    value={savedId ?? ""}
                    onValue={(id) => setUrl({ suite: id || undefined })}
                    options={[{ value: "", label: "A new suite" }, ...suites]}
                  />
                </Field>
              )}
              <Field label="Name" name="name">
                <Input
                  required
                  maxLength={200}
                  placeholder="Nightly checks"
                  value={suite.name}
                  onValue={(name) => change({ name })}
                />
              </Field>
            </div>
            <SourceFields {...{ choices, suite, change, initial }} />
          </Section>
          <EvaluatorPicker {...{ choices, suite, change, initial }} forecast={forecast.data} />
          <Section title="This run" description="Not saved with the suite.">
            <CaseSelection dataset={findSaved(choices.datasets, suite.dataset.id)} run={run} onRun={setRun} />
            <Field
              label="Labels"
              name="labels"
              optional
              hint="One on each line. Comparisons show which of them changed."
            >
              <Textarea
                mono
                rows={1}
                placeholder="build=f04e"
                value={run.labels}
                onValue={(labels) => setRun({ ...run, labels })}
              />
            </Field>
          </Section>
          <GateFields suite={suite} change={change} />
        </div>
        <Card role="region" aria-label="Forecast" className="@3xl:sticky top-6 flex flex-col gap-3 bg-subtle">
          <h2 className="font-semibold text-base">What it will do</h2>
          <Forecast forecast={forecast} missing={missing} />
          <Button type="submit" variant="primary" size="lg" icon={Play} {...button("run")}>
            {unchanged ? "Start run" : "Save and start run"}
          </Button>
          {!unchanged && (
            <Button
              variant="ghost"
              onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && submit.mutate("leave")}
              {...button("leave")}
            >
              Save without running
            </Button>
          )}
        </Card>
      </div>
    </Form>
  );
}
