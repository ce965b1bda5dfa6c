import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { type UrlState, useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { FilterBar, FilterChip, FilterSelect } from "../../../components/tables/filters.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { LABELS, PERIODS, SHOWN, SHOWN_KEYS, USUAL_PERIOD } from "./trace-filter.ts";

const TYPED = { ...LABELS, slower: "Slower than, ms" };
const MORE = Object.entries({ ...TYPED, monitor: "Monitor" });

const PERIOD_OPTIONS = PERIODS.filter(({ value }) => value !== USUAL_PERIOD.value);

export function PeriodSelect(): ReactNode {
  return <FilterSelect label="Period" name="period" unset={USUAL_PERIOD.label} options={PERIOD_OPTIONS} />;
}

export function TraceFilters(): ReactNode {
  const [url] = useUrlState();
  const [isOpen, setOpen] = useState(false);
  const monitors = useApiList("/projects/{project}/monitors", { params: useProject().params }).data ?? [];
  const textOf = (key: string): string | undefined =>
    (key === "monitor" && monitors.find(({ id }) => id === url.monitor)?.name) || url[key];
  return (
    <FilterBar search="Search traces">
      <FilterSelect
        label="Show"
        name="show"
        unset="All traces"
        options={SHOWN_KEYS.map((value) => ({ value, label: SHOWN[value].label }))}
      />
      <PeriodSelect />
      <Button icon={ListFilter} onClick={() => setOpen(true)}>
        More filters
      </Button>
      {MORE.filter(([key]) => url[key]).map(([key, label]) => (
        <FilterChip key={key} names={[key]}>
          {label}: {textOf(key)}
        </FilterChip>
      ))}
      {isOpen && <FilterDialog monitors={monitors} onClose={() => setOpen(false)} />}
    </FilterBar>
  );
}

function FilterDialog({ monitors, onClose }: { monitors: { id: string; name: string }[]; onClose(): void }): ReactNode {
  const [url, setUrl] = useUrlState();
  const { values, change } = useDraft<UrlState>(Object.fromEntries(MORE.map(([key]) => [key, url[key] ?? ""])));
  const bind = (key: string) => ({ value: values[key] ?? "", onValue: (value: string) => change({ [key]: value }) });
  function mutate(): void {
    setUrl(Object.fromEntries(MORE.map(([key]) => [key, values[key]?.trim() || undefined])));
    onClose();
  }
  const options = [{ value: "", label: "Any" }, ...monitors.map(({ id, name }) => ({ value: id, label: name }))];
  return (
    <FormDialog
      title="Filter traces"
      submit="Apply"
      size="md"
      action={{ mutate, isPending: false, error: null }}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        {Object.entries(TYPED).map(([key, label]) => (
          <Field key={key} label={label}>
            <Input maxLength={200} type={key === "slower" ? "number" : "text"} {...bind(key)} />
          </Field>
        ))}
        <Field label="Scored by">
          <Select options={options} {...bind("monitor")} />
        </Field>
      </div>
    </FormDialog>
  );
}
