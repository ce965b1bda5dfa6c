import type { ReactNode } from "react";
import type { CatalogEntry, Evaluator, EvaluatorDefinition, Scale } from "../../../../src/core/contracts/evaluator.ts";
import { issuesOf } from "../../../api/problems.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Textarea } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { Notice } from "../../../components/ui/notice.tsx";
import { ConfigFields } from "./config-fields.tsx";
import { comparesWithCase, metricOf, suggestId, withType } from "./draft.ts";
import type { Inspection } from "./inspect.ts";
import { PromptField } from "./prompt-field.tsx";
import { TypeField } from "./type-field.tsx";

interface DefinitionFieldsProps {
  draft: EvaluatorDefinition;
  saved: Evaluator | undefined;
  takenIds: string[];
  metrics: CatalogEntry[];
  inspection: Inspection | undefined;
  onDraft(draft: EvaluatorDefinition): void;
}

export function DefinitionFields(props: DefinitionFieldsProps): ReactNode {
  const { draft, saved, takenIds, metrics, inspection, onDraft } = props;
  const metric = metricOf(metrics, draft);
  const change = (changes: Partial<EvaluatorDefinition>): void => onDraft({ ...draft, ...changes });
  /** A field that is still empty is not wrong until the form is submitted. */
  const problemWith = (field: keyof EvaluatorDefinition): string | undefined =>
    draft[field] ? issuesOf(inspection?.error).find(({ path }) => path === field)?.message : undefined;

  function rename(name: string): void {
    const idFollows = !saved && draft.id === suggestId(draft.name ?? "", takenIds);
    change(idFollows ? { name, id: suggestId(name, takenIds) } : { name });
  }

  const settings = (
    <ConfigFields
      key={draft.type}
      metric={metric}
      config={draft.config}
      saved={saved?.definition.config}
      onConfig={(config) => change({ config })}
    />
  );
  // Until the checks are here, the server's word on the saved version stands.
  const checked = inspection ? inspection.evaluator : saved;
  return (
    <>
      <div className="grid @xl:grid-cols-2 gap-4">
        <Field label="Name" name="name" hint="Shown in runs and reports.">
          <Input autoFocus={!saved} maxLength={200} value={draft.name ?? ""} onValue={rename} />
        </Field>
        <Field
          label="ID"
          name="id"
          hint="Suites and cases use it. It cannot change."
          error={takenIds.includes(draft.id.trim()) ? "Another evaluator has this ID." : problemWith("id")}
        >
          <Input
            mono
            required
            maxLength={100}
            disabled={Boolean(saved)}
            value={draft.id}
            onValue={(id) => change({ id })}
          />
        </Field>
      </div>
      <Field label="Description" name="description" optional>
        <Textarea rows={1} value={draft.description ?? ""} onValue={(description) => change({ description })} />
      </Field>
      <TypeField {...{ metric, metrics }} onMetric={(next) => onDraft(withType(draft, next))} />
      {metric.definition_fields.includes("eval_prompt") && (
        <PromptField
          value={draft.eval_prompt ?? ""}
          error={problemWith("eval_prompt")}
          onValue={(eval_prompt) => change({ eval_prompt })}
        />
      )}
      {metric.definition_fields.includes("extraction_regex") && (
        <Field
          label="Extraction regex"
          name="extraction_regex"
          error={problemWith("extraction_regex")}
          hint={
            metric.judge
              ? "Finds the score in the judge's reply: its first group, or else the whole match."
              : "Takes its first group, or else the whole match, from the answer. No match scores 0."
          }
        >
          <Input
            mono
            placeholder={metric.judge ? String.raw`GRADE:\s*(\d+)` : String.raw`(\d+) days`}
            value={draft.extraction_regex ?? ""}
            onValue={(extraction_regex) => change({ extraction_regex })}
          />
        </Field>
      )}
      {metric.judge && draft.eval_prompt && checked?.scale && (
        <ScaleNote scale={checked.scale} threshold={checked.threshold} />
      )}
      {(inspection ?? saved)?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {metric.category === "custom" ? (
        <Disclosure summary="Scale and matching" defaultOpen={Object.keys(draft.config ?? {}).length > 0}>
          {settings}
        </Disclosure>
      ) : (
        settings
      )}
      {saved?.drafted_steps && <DraftedSteps steps={saved.drafted_steps} />}
      {(comparesWithCase(metric) || draft.expected) && (
        <Field
          label="Compare with"
          name="expected"
          optional
          error={problemWith("expected")}
          hint="In place of what each case expects. {{column}} is a case's cell, here and in any other text."
        >
          <Textarea rows={1} value={draft.expected ?? ""} onValue={(expected) => change({ expected })} />
        </Field>
      )}
      <hr className="my-1" />
      <Field
        label="Threshold"
        name="threshold"
        error={problemWith("threshold")}
        hint="Scores run from 0 to 1, and pass from this value up."
      >
        <NumberInput
          step="any"
          className="max-w-28"
          placeholder={String((draft.threshold === undefined && checked?.threshold) || metric.threshold)}
          value={draft.threshold}
          onValue={(threshold) => change({ threshold })}
        />
      </Field>
      <Checkbox
        label="Extract the final answer first"
        hint="A judge picks the final answer out of a long response, and that is what gets scored (uses_pass2)."
        checked={draft.uses_pass2 ?? false}
        onChecked={(uses_pass2) => change({ uses_pass2 })}
      />
      <Checkbox
        label="Pass only where it would fail"
        hint="Its score is then 1 or 0. Errors stay errors (negate)."
        checked={draft.negate ?? false}
        onChecked={(negate) => change({ negate: negate || undefined })}
      />
      <Checkbox
        label="Guard its mean"
        hint="A run fails if this evaluator's mean falls significantly below the baseline's (gate)."
        checked={draft.gate ?? true}
        onChecked={(gate) => change({ gate: gate ? undefined : false })}
      />
    </>
  );
}

const SCALE_SOURCES: Record<Scale["source"], string> = {
  config: "as set below",
  prompt: "read from the prompt",
  labels: "from the labels",
  default: "the default",
};

function ScaleNote({ scale: { min, max, source }, threshold }: { scale: Scale; threshold: number }): ReactNode {
  const passing = Number((min + threshold * (max - min)).toPrecision(10));
  return (
    <Notice title={`Scale: ${min} to ${max}, ${SCALE_SOURCES[source]}`}>
      <p className="text-muted">
        A rating of {min} scores 0, and {max} scores 1. It takes {passing} to pass.
      </p>
    </Notice>
  );
}

function DraftedSteps({ steps }: { steps: string[] }): ReactNode {
  return (
    <Part title="Steps that the judge drafted from the saved criteria">
      <ol className="wrap-anywhere list-decimal rounded-md border bg-subtle py-2 pr-3 pl-8">
        {keyed(steps).map(([position, step]) => (
          <li key={position}>{step}</li>
        ))}
      </ol>
    </Part>
  );
}
