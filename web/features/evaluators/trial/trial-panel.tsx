import { useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CatalogEntry, EvaluatorTrial, EvaluatorTrialRequest } from "../../../../src/core/contracts/evaluator.ts";
import { api } from "../../../api/api.ts";
import { explain } from "../../../api/problems.ts";
import { apiQuery, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { bringIntoView, Field, Form } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { Segmented } from "../../../components/forms/segmented.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { ScoreCard } from "../../../components/results/score-card.tsx";
import { TextBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import type { Inspection } from "../edit/inspect.ts";
import { sampleFields, storedSample, typedSample } from "./sample.ts";
import { type ResultChoice, ResultPicker, StoredResult } from "./stored-result.tsx";

const SOURCES = [
  { value: "typed", label: "Sample text" },
  { value: "stored", label: "Stored result" },
] as const;

/** Scores one answer with the definition as it stands in the form. */
export function TrialPanel({
  inspection,
  metric,
}: {
  inspection: Inspection | undefined;
  metric: CatalogEntry;
}): ReactNode {
  const { params } = useProject();
  const { definition, evaluator } = inspection ?? {};
  const [source, setSource] = useState<"typed" | "stored">("typed");
  const [texts, setTexts] = useState<ReadonlyMap<string, string>>(new Map());
  const [choice, setChoice] = useState<ResultChoice>({ run: "", result: "" });
  const [chosenJudge, setChosenJudge] = useState<string>();

  const fields = sampleFields(metric, inspection);
  const stored = useQuery({
    ...apiQuery("/projects/{project}/runs/{run}/results/{result}", { params: { ...params, ...choice } }),
    enabled: choice.result !== "",
  });
  const sample = source === "typed" ? typedSample(fields, texts) : stored.data && storedSample(stored.data);

  const judges = useApiList("/projects/{project}/judges", { params }).data;
  const needsJudge = Boolean(metric.judge || evaluator?.uses_pass2);
  const judge = needsJudge ? (chosenJudge ?? judges?.[0]?.id) : undefined;

  const request = definition && sample && { evaluator: definition, judge, ...sample };
  const trial = useMutation({
    mutationFn: (body: EvaluatorTrialRequest) => api.post("/projects/{project}/evaluators/try", { params, body }),
  });
  const isCurrent = JSON.stringify(trial.variables) === JSON.stringify(request);

  function obstacle(): string | undefined {
    if (!inspection) return "The definition is being checked.";
    if (!definition) return `The definition is not ready. ${explain(inspection.error)}`;
    if (needsJudge && !judge) return "Add a judge first.";
    return sample ? undefined : "Choose a result that has an answer.";
  }

  return (
    <section aria-label="Try it" className="flex min-w-0 flex-col rounded-xl border">
      <div className="flex flex-wrap items-center justify-between gap-2 rounded-t-xl border-b bg-subtle px-4 py-2.5">
        <h2 className="font-semibold text-base">Try it</h2>
        <Segmented label="What to try it on" value={source} options={SOURCES} onValue={(next) => setSource(next)} />
      </div>
      <Form
        error={isCurrent && trial.error}
        onSubmit={() => request && !obstacle() && trial.mutate(request)}
        className="p-4"
      >
        {source === "typed" ? (
          fields.map(({ name, label, hint, numeric }) => {
            const bound = {
              value: texts.get(name) ?? "",
              onValue: (text: string) => setTexts(new Map(texts).set(name, text)),
            };
            return (
              <Field key={name} label={label} hint={hint}>
                {numeric ? (
                  <Input type="number" min={0} step="any" {...bound} />
                ) : (
                  <Textarea rows={name === "actual_output" ? 3 : 1} {...bound} />
                )}
              </Field>
            );
          })
        ) : (
          <>
            <ResultPicker choice={choice} onChoice={setChoice} />
            {choice.result !== "" && <StoredResult query={stored} evaluatorId={definition?.id} />}
          </>
        )}
        {needsJudge && judges?.length === 0 && (
          <Notice title="This evaluator needs a judge">
            You can save it now. To try it,{" "}
            <Link to="/projects/$project/settings/judges" params={params} target="_blank" className="link underline">
              add a judge in Settings
            </Link>
            .
          </Notice>
        )}
        <div className="flex items-end justify-end gap-3">
          {judge && (
            <Field label="Judge" className="grow">
              <Select
                value={judge}
                options={(judges ?? []).map(({ id, name, model }) => ({ value: id, label: `${name} (${model})` }))}
                onValue={setChosenJudge}
              />
            </Field>
          )}
          <Button type="submit" icon={Play} needs="member" loading={trial.isPending} disabledReason={obstacle()}>
            Try
          </Button>
        </div>
      </Form>
      <div role="status">{trial.data && <Outcome trial={trial.data} isCurrent={isCurrent} />}</div>
    </section>
  );
}

function Outcome({ trial: { score, extracted }, isCurrent }: { trial: EvaluatorTrial; isCurrent: boolean }): ReactNode {
  return (
    <div ref={bringIntoView} className="flex flex-col gap-3 px-4 pb-4">
      {extracted && (
        <Part title="The final answer that the judge extracted">
          <TextBlock label="Final answer" text={extracted.text} />
        </Part>
      )}
      <ScoreCard name="Score" score={score} actions={!isCurrent && <Chip tone="warn">Changed since: try again</Chip>} />
    </div>
  );
}
