import type { ReactNode } from "react";
import type { StandardField } from "../../../../src/core/contracts/connector.ts";
import type { Inspection } from "../../../../src/core/contracts/connector-test.ts";
import { STANDARD_FIELDS } from "../../../../src/core/contracts/constants.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { counted } from "../../../../src/core/text.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { Rows } from "../../../components/forms/rows.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { Disclosure, Facts } from "../../../components/ui/blocks.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import type { MappingDraft, PathTarget } from "./mapping-values.ts";
import { PathMatch, Suggestions } from "./path-match.tsx";
import { STANDARD_FIELD_WORDS } from "./standard-fields.ts";

const OPTIONAL_FIELDS = STANDARD_FIELDS.filter((field) => field !== "actual_output");
const TARGETED = "border-accent ring-2 ring-accent-soft";

const PATH_EXAMPLES: [path: string, reads: string][] = [
  ["reply.text", "A field within a field"],
  ["items[0], items[-1]", "By position, from the start or the end"],
  ["sources[*].text", "A list of the text in each source"],
  ["steps[?(@.type=='tool')]", "Only the steps of that type"],
  ["re:Answer: (.+)", "What the pattern captures"],
];

interface PathFieldsProps {
  draft: MappingDraft;
  inspection: Inspection | undefined;
  customErrors: (string | undefined)[];
  pathError(path: string): string | undefined;
  /** The field that a click in the response fills. */
  target: PathTarget | undefined;
  onTarget(target: PathTarget): void;
}

export function PathFields(props: PathFieldsProps): ReactNode {
  const { draft, inspection } = props;
  const isSet = (field: StandardField): boolean => draft.values[field].trim() !== "";
  const set = OPTIONAL_FIELDS.filter(isSet).length;
  const suggested = OPTIONAL_FIELDS.filter((field) => !isSet(field) && inspection?.suggestions[field]?.length).length;
  const summary = (
    <>
      <span className="mr-1">Passages, tools and other standard paths</span>
      {set > 0 && <Chip>{set} set</Chip>}
      {suggested > 0 && <Chip tone="accent">{counted(suggested, "suggestion")}</Chip>}
    </>
  );
  return (
    <>
      <StandardPath {...props} field="actual_output" />
      <div className="border-t pt-4">
        <Disclosure summary={summary} defaultOpen={set > 0}>
          <div className="flex flex-col gap-5">
            {OPTIONAL_FIELDS.map((field) => (
              <StandardPath key={field} {...props} field={field} />
            ))}
          </div>
        </Disclosure>
      </div>
      <div className="border-t pt-4">
        <CustomPaths {...props} />
      </div>
      <div className="border-t pt-4">
        <Checkbox
          label="Read tools and passages from the system's trace"
          hint="For what the reply does not carry. The system must send its traces to this project."
          checked={draft.values.from_trace}
          onChecked={(from_trace) => draft.change({ from_trace })}
        />
      </div>
      <div className="border-t pt-4">
        <Disclosure summary="How to write a path">
          <Facts facts={PATH_EXAMPLES} />
        </Disclosure>
      </div>
    </>
  );
}

function StandardPath(props: PathFieldsProps & { field: StandardField }): ReactNode {
  const { field, draft, inspection, pathError, target, onTarget } = props;
  const { label, hint, example } = STANDARD_FIELD_WORDS[field];
  const { value, onValue } = draft.bind(field);
  const suggestions = inspection?.suggestions[field]?.filter(({ path }) => path !== value.trim()) ?? [];
  return (
    <div className="flex flex-col gap-2">
      <Field
        label={label}
        name={`response.${field}`}
        hint={hint}
        error={pathError(value)}
        aside={field === "actual_output" && <span className="text-faint">Required</span>}
      >
        <Input
          mono
          placeholder={`Such as ${example}`}
          className={cx(target === field && TARGETED)}
          onFocus={() => onTarget(field)}
          {...{ value, onValue }}
        />
      </Field>
      <PathMatch field={field} inspection={inspection} />
      <Suggestions suggestions={suggestions} onPick={onValue} />
    </div>
  );
}

function CustomPaths({ draft, inspection, customErrors, pathError, target, onTarget }: PathFieldsProps): ReactNode {
  return (
    <Rows
      legend="Custom output fields"
      noun="Custom field"
      hint="Any other value. A custom evaluator reads it as {{name}}."
      limit={LIMITS.customFields}
      blank={{ name: "", path: "" }}
      {...draft.bind("custom")}
    >
      {({ name, path }, { label, position, change }) => {
        const error = customErrors[position] ?? pathError(path);
        return (
          <>
            <Input
              mono
              aria-label={`${label} name`}
              placeholder="Name"
              maxLength={100}
              className="w-auto grow basis-24"
              value={name}
              onFocus={() => onTarget(position)}
              onValue={(typed) => change({ name: typed })}
            />
            <Input
              mono
              aria-label={`${label} path`}
              placeholder="Path"
              className={cx("w-auto grow-2 basis-36", target === position && TARGETED)}
              value={path}
              onFocus={() => onTarget(position)}
              onValue={(typed) => change({ path: typed })}
            />
            {error ? (
              <p className="wrap-anywhere w-full text-fail text-xs">{error}</p>
            ) : (
              <PathMatch field={`custom.${name.trim()}`} inspection={inspection} />
            )}
          </>
        );
      }}
    </Rows>
  );
}
