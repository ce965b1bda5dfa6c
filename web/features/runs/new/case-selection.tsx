import type { ReactNode } from "react";
import type { Dataset } from "../../../../src/core/contracts/dataset.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Textarea } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { Segmented } from "../../../components/forms/segmented.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import type { RunDraft } from "./draft.ts";

interface CaseSelectionProps {
  dataset: Dataset | undefined;
  run: RunDraft;
  onRun(run: RunDraft): void;
}

export function CaseSelection({ dataset, run, onRun }: CaseSelectionProps): ReactNode {
  const tags = Object.entries(dataset?.tags ?? {});
  const toggle = (tag: string, on: boolean): void =>
    onRun({ ...run, tags: on ? [...run.tags, tag] : run.tags.filter((one) => one !== tag) });
  return (
    <>
      <Segmented<RunDraft["cases"]>
        label="Cases"
        value={run.cases}
        onValue={(cases) => onRun({ ...run, cases })}
        options={[
          { value: "all", label: "All cases" },
          { value: "tags", label: "By tag", disabled: tags.length === 0 },
          { value: "first", label: "The first few" },
          { value: "ids", label: "By id" },
        ]}
      />
      {run.cases === "tags" && (
        <fieldset aria-label="Tags" className="flex max-h-40 flex-wrap gap-x-5 gap-y-2 overflow-y-auto">
          {tags.map(([tag, count]) => (
            <Checkbox
              key={tag}
              label={`${tag} (${formatCount(count)})`}
              checked={run.tags.includes(tag)}
              onChecked={(on) => toggle(tag, on)}
            />
          ))}
        </fieldset>
      )}
      {run.cases === "first" && (
        <Field label="How many" name="limit" className="w-40">
          <NumberInput required min={1} value={run.limit} onValue={(limit) => onRun({ ...run, limit })} />
        </Field>
      )}
      {run.cases === "ids" && (
        <Field label="Case ids" name="cases" hint="One on each line.">
          <Textarea mono required value={run.ids} onValue={(ids) => onRun({ ...run, ids })} />
        </Field>
      )}
    </>
  );
}
