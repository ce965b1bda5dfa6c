import { X } from "lucide-react";
import type { ReactNode } from "react";
import { COLUMN_TYPES } from "../../../../src/core/contracts/constants.ts";
import type { Column, ColumnMapping } from "../../../../src/core/contracts/dataset.ts";
import { FIELDS } from "../../../../src/core/datasets/columns/columns.ts";
import { Select } from "../../../components/forms/input.tsx";
import { IconButton } from "../../../components/ui/button.tsx";
import { cx } from "../../../components/ui/class-names.ts";
import { FIELD_LABELS, TYPE_LABELS } from "../labels.ts";
import { type ColumnChoices, fieldOf, withField, withType } from "./column-choices.ts";

const USES = [
  { value: "" as const, label: "Variable" },
  ...FIELDS.map((field) => ({ value: field, label: FIELD_LABELS[field].label })),
];
const TYPES = COLUMN_TYPES.map((type) => ({ value: type, label: TYPE_LABELS[type] }));
const ROW = "flex gap-x-3 px-4";
const NAME = "min-w-0 grow basis-full @xl:basis-0";
const USE = "w-0 grow @xl:w-44 @xl:grow-0";
const TYPE = "w-0 grow @xl:w-36 @xl:grow-0";

interface ColumnMapperProps {
  columns: Column[];
  /** How the columns are bound before `choices`. */
  mapping: ColumnMapping;
  choices: ColumnChoices;
  /** The second line of a column's row. */
  describe(column: Column): ReactNode;
  disabled?: boolean;
  onChoices(choices: ColumnChoices): void;
  onRemove?(column: string): void;
}

export function ColumnMapper(props: ColumnMapperProps): ReactNode {
  const { columns, choices, describe, disabled, onChoices, onRemove } = props;
  const mapping = { ...props.mapping, ...choices.columns };
  const chosenTypes = new Map(Object.entries(choices.types));
  return (
    <div className="@container shrink-0 overflow-hidden rounded-lg border bg-surface">
      <div
        aria-hidden
        className={cx(ROW, "@max-xl:hidden h-8 items-center border-b bg-subtle font-medium text-muted text-xs")}
      >
        <span className={NAME}>Column</span>
        <span className={USE}>Use as</span>
        <span className={TYPE}>Type</span>
        {onRemove && <span className="w-8" />}
      </div>
      <ul aria-label="Columns" className="divide-y">
        {columns.map((column) => {
          const { name } = column;
          const field = fieldOf(mapping, name);
          const fixedType = field && FIELD_LABELS[field].type;
          return (
            <li key={name} className={cx(ROW, "flex-wrap items-center gap-y-2 py-2")}>
              <div className={NAME}>
                <p className="truncate font-medium">{name}</p>
                <p className="truncate text-faint text-xs">{describe(column)}</p>
              </div>
              <Select
                aria-label={`Use ${name} as`}
                className={cx(USE, field ? "font-medium" : "text-muted")}
                disabled={disabled}
                options={USES}
                value={field ?? ""}
                onValue={(next) => onChoices(withField(choices, mapping, name, next || undefined))}
              />
              <Select
                aria-label={`Type of ${name}`}
                className={TYPE}
                disabled={disabled || Boolean(fixedType)}
                options={TYPES}
                value={fixedType ?? chosenTypes.get(name) ?? column.type}
                onValue={(type) => onChoices(withType(choices, name, type))}
              />
              {onRemove && (
                <IconButton icon={X} label={`Remove ${name}`} disabled={disabled} onClick={() => onRemove(name)} />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
