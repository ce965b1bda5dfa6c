import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { Dataset } from "../../../src/core/contracts/dataset.ts";
import type { Suite } from "../../../src/core/contracts/suite.ts";
import type { AddedTraces, Trace, TraceFilter } from "../../../src/core/contracts/trace.ts";
import { counted } from "../../../src/core/text.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Field } from "../../components/forms/form.tsx";
import { FormDialog } from "../../components/forms/form-dialog.tsx";
import { Input, Select, Textarea } from "../../components/forms/input.tsx";
import { Checkbox } from "../../components/forms/toggle.tsx";
import { toast } from "../../components/overlays/toast.tsx";
import { Notice } from "../../components/ui/notice.tsx";

const NEW = "";
const DATASETS = "/projects/{project}/datasets";

type Source = { trace: Trace; filter?: never } | { filter: TraceFilter; trace?: never };

function uses({ dataset: used }: Suite, dataset: Dataset | undefined): boolean {
  return used.id === dataset?.id || used.id === dataset?.name;
}

/** Makes cases of traces and, where a suite uses the dataset, runs them at once. */
export function AddDialog({ source: { trace, filter }, onClose }: { source: Source; onClose(): void }): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const datasets = useApiList(DATASETS, { params }).data;
  const suites = useApiList("/projects/{project}/suites", { params }).data;
  const saved = useApiList("/projects/{project}/evaluators", { params }).data;
  const [picked, setPicked] = useState<string>();
  const [name, setName] = useState("From production");
  const [expected, setExpected] = useState("");
  const [pickedEvaluator, setEvaluator] = useState<string>();
  const [wantsRun, setWantsRun] = useState(trace !== undefined);

  const usual = datasets?.find((each) => suites?.some((suite) => uses(suite, each))) ?? datasets?.[0];
  const dataset = datasets?.find(({ id }) => id === (picked ?? usual?.id));
  const users = suites?.filter((each) => uses(each, dataset)) ?? [];
  const suite = users.find((each) => each.dataset.version === undefined);
  const held = users.find((each) => each.dataset.version !== undefined);
  const failed = trace?.monitors.flatMap(({ scores }) =>
    Object.keys(scores).filter((id) => scores[id]?.status === "failed"),
  );
  const evaluator = pickedEvaluator ?? saved?.find(({ id }) => failed?.includes(id))?.id ?? "";

  async function add(): Promise<{ added: AddedTraces; run?: string }> {
    const target = dataset ?? (await api.put(DATASETS, { params, body: { name } }));
    const added = await api.post(`${DATASETS}/{dataset}/traces`, {
      params: { ...params, dataset: target.id },
      body: {
        ...(trace ? { trace_ids: [trace.id] } : { filter }),
        expected_output: expected.trim() || undefined,
        evaluator_id: evaluator || undefined,
      },
    });
    if (!suite || !wantsRun || added.case_ids.length === 0) return { added };
    const body = { suite: suite.id, cases: added.case_ids };
    return { added, run: (await api.post("/projects/{project}/runs", { params, body })).id };
  }

  const action = useAction(add, {
    inlineError: true,
    async onDone({ added, run }) {
      toast(describe(added));
      onClose();
      if (run) await navigate({ to: "/projects/$project/runs/$run", params: { ...params, run } });
    },
  });
  const choices = (none: string, items: { id: string; name: string }[] = []) => [
    ...items.map((item) => ({ value: item.id, label: item.name })),
    { value: NEW, label: none },
  ];
  return (
    <FormDialog
      title={trace ? "Add to a dataset" : "Add all that match to a dataset"}
      description="Every run of that dataset will then ask what was asked here."
      submit={suite && wantsRun ? "Add and run" : "Add"}
      size="md"
      disabledReason={datasets && suites && saved ? undefined : "The datasets are not loaded yet."}
      {...{ action, onClose }}
    >
      <Field label="Dataset">
        <Select value={dataset?.id ?? NEW} onValue={setPicked} options={choices("A new dataset", datasets)} />
      </Field>
      {datasets && !dataset && (
        <Field label="Name of the new dataset" name="name">
          <Input required maxLength={200} value={name} onValue={setName} />
        </Field>
      )}
      {trace && (
        <Field label="Expected answer" optional hint="What it should have said, or the part of that which matters.">
          <Textarea value={expected} onValue={setExpected} />
        </Field>
      )}
      <Field
        label="Also score with"
        hint="Beside the suite's own evaluators. The one that caught it here makes a good test."
      >
        <Select value={evaluator} onValue={setEvaluator} options={choices("No other evaluator", saved)} />
      </Field>
      {suite && (
        <Checkbox label={`Run it now with the suite ${suite.name}`} checked={wantsRun} onChecked={setWantsRun} />
      )}
      {held && (
        <Notice tone="warn">
          The suite {held.name} is held to version {held.dataset.version}, so it will not ask new cases. If it comes
          from a suite file, export the dataset into that suite's file of cases.
        </Notice>
      )}
    </FormDialog>
  );
}

function describe({ added, case_ids, without_input, dataset }: AddedTraces): string {
  const known = case_ids.length - added;
  return [
    `Added ${counted(added, "case")} to ${dataset.name}.`,
    known > 0 && `It had ${counted(known, "trace")} of these already.`,
    without_input > 0 && `${counted(without_input, "trace")} had no input.`,
  ]
    .filter(Boolean)
    .join(" ");
}
