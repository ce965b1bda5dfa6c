import { Settings2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CatalogEntry, Evaluator, EvaluatorType } from "../../../../../src/core/contracts/evaluator.ts";
import type { Check, CheckDefinition } from "../../../../../src/core/contracts/evaluator-definition.ts";
import {
  CHECK_WORDS,
  mainSettingOf,
  mainValueOf,
  withMainValue,
  wordOf,
} from "../../../../../src/core/datasets/cells/check-words.ts";
import { Field } from "../../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../../components/forms/input.tsx";
import { NumberInput } from "../../../../components/forms/number-input.tsx";
import { Checkbox } from "../../../../components/forms/toggle.tsx";
import { IconButton } from "../../../../components/ui/button.tsx";
import { ConfigFields } from "../../../evaluators/edit/config-fields.tsx";
import { comparesWithCase, metricOf } from "../../../evaluators/edit/draft.ts";

const NAMED = "evaluator:";
const TYPE = "type:";
/** These need more than a row has room for, so they are saved as evaluators and named. */
const ONLY_SAVED: string[] = ["custom", "hybrid", "http"];
const PLACEHOLDERS: Record<string, string> = {
  values: "Text, or {{column}}",
  extraction_regex: String.raw`\d{5}`,
  criteria: "The answer apologises for the delay.",
  expected: "Left empty, what the case expects",
};

interface CheckRowProps {
  check: Check;
  label: string;
  catalog: CatalogEntry[];
  saved: Evaluator[];
  /** `null` removes it. */
  onCheck(check: Check | null): void;
}

export function CheckRow({ check, label, catalog, saved, onCheck }: CheckRowProps): ReactNode {
  const [isOpened, setOpened] = useState<boolean>();
  const definition = typeof check === "string" ? null : check;
  const metric = definition && metricOf(catalog, definition);
  const text = definition && metric && textOf(definition, metric);
  // What the row cannot show is in its settings.
  const needsSettings = definition && text === null && (mainValueOf(definition) !== undefined || !isWorded(definition));
  const isOpen = isOpened ?? needsSettings;

  const options = [
    ...CHECK_WORDS.map(({ word, label: words }) => ({ value: word, label: words })),
    ...saved.map(({ id, name }) => ({ value: NAMED + id, label: `Saved: ${name}` })),
    ...catalog
      .filter(({ type }) => !ONLY_SAVED.includes(type) && !isWorded({ type }))
      .map(({ type, name }) => ({ value: TYPE + type, label: `Metric: ${name}` })),
  ];
  const kind = typeof check === "string" ? NAMED + check : isWorded(check) ? wordOf(check) : TYPE + check.type;
  if (!options.some(({ value }) => value === kind)) options.push({ value: kind, label: metric?.name ?? String(check) });

  function chosen(value: string): Check {
    if (value.startsWith(NAMED)) return value.slice(NAMED.length);
    const next = CHECK_WORDS.find(({ word }) => word === value)?.check ?? {
      type: value.slice(TYPE.length) as EvaluatorType,
    };
    const keepsValue = definition?.type === next.type;
    const keepsText = text && textOf(next, metricOf(catalog, next)) !== null;
    return withMainValue(next, keepsValue ? mainValueOf(definition) : keepsText ? text : undefined);
  }

  return (
    <div className="@container flex flex-col gap-2 rounded-lg border p-2">
      <div className="flex gap-1">
        <Select
          aria-label={label}
          className="grow"
          value={kind}
          options={options}
          onValue={(value) => onCheck(chosen(value))}
        />
        {definition && (
          <IconButton
            icon={Settings2}
            label={`Settings of ${label.toLowerCase()}`}
            aria-expanded={Boolean(isOpen)}
            onClick={() => setOpened(!isOpen)}
          />
        )}
        <IconButton icon={X} label={`Remove ${label.toLowerCase()}`} onClick={() => onCheck(null)} />
      </div>
      {definition && text !== null && (
        <Textarea
          aria-label={`${label} text`}
          dir="auto"
          rows={1}
          mono={definition.type === "regex"}
          placeholder={PLACEHOLDERS[mainSettingOf(definition.type)]}
          value={text}
          onValue={(typed) => onCheck(withMainValue(definition, typed || undefined))}
        />
      )}
      {definition && metric && isOpen && <Settings check={definition} {...{ metric, onCheck }} />}
    </div>
  );
}

function isWorded(check: CheckDefinition): boolean {
  return CHECK_WORDS.some(({ word }) => word === wordOf(check));
}

/** The check's one text. `null` if it takes none, or has several. */
function textOf(check: CheckDefinition, metric: CatalogEntry): string | null {
  const setting = mainSettingOf(check.type);
  const kind = metric.config_fields.find(({ name }) => name === setting)?.kind;
  if (setting === "phrases" || kind === "number" || kind === "json") return null;
  if (setting === "expected" && !comparesWithCase(metric)) return null;
  const [first = "", ...others] = [mainValueOf(check) ?? ""].flat();
  return others.length === 0 ? String(first) : null;
}

function Settings(props: { check: CheckDefinition; metric: CatalogEntry; onCheck(check: Check): void }): ReactNode {
  const { check, metric, onCheck } = props;
  const change = (changes: Partial<CheckDefinition>): void => onCheck({ ...check, ...changes });
  return (
    <div className="flex flex-col gap-4 border-t p-1 pt-3">
      <p className="text-muted">{metric.description}</p>
      <ConfigFields key={check.type} metric={metric} config={check.config} onConfig={(config) => change({ config })} />
      <div className="grid grid-cols-2 gap-4">
        <Field label="Name of its score" optional>
          <Input maxLength={100} value={check.id ?? ""} onValue={(id) => change({ id: id || undefined })} />
        </Field>
        <Field label="Threshold">
          <NumberInput
            step="any"
            placeholder={String(metric.threshold)}
            value={check.threshold}
            onValue={(threshold) => change({ threshold })}
          />
        </Field>
      </div>
      <Checkbox
        label="Pass only where it would fail"
        checked={check.negate ?? false}
        onChecked={(negate) => change({ negate: negate || undefined })}
      />
    </div>
  );
}
