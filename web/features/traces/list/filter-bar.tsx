import { ListFilter, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { oneOf, type UrlState, useUrlState } from "../../../app/url-state.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { FormDialog } from "../../../components/forms/form-dialog.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { SearchInput } from "../../../components/forms/search-input.tsx";
import { Segmented } from "../../../components/forms/segmented.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { LABELS, PERIODS, SHOWN, SHOWN_KEYS, usePeriod } from "./trace-filter.ts";

const TYPED = { ...LABELS, slower: "Slower than, ms" };
const MORE = Object.entries({ ...TYPED, monitor: "Monitor" });

export function PeriodSelect(): ReactNode {
  const [, setUrl] = useUrlState();
  return (
    <div className="w-36">
      <Select
        aria-label="Period"
        options={PERIODS}
        value={usePeriod().period}
        onValue={(period) => setUrl({ period })}
      />
    </div>
  );
}

export function FilterBar(): ReactNode {
  const [url, setUrl] = useUrlState();
  const [isOpen, setOpen] = useState(false);
  const monitors = useApiList("/projects/{project}/monitors", { params: useProject().params }).data ?? [];
  const textOf = (key: string): string | undefined =>
    (key === "monitor" && monitors.find(({ id }) => id === url.monitor)?.name) || url[key];
  return (
    <div className="flex flex-wrap items-center gap-2">
      <SearchInput label="Search inputs and answers" value={url.q} onValue={(q) => setUrl({ q })} />
      <Segmented
        label="Show"
        value={oneOf(url.show, SHOWN_KEYS) ?? "all"}
        options={SHOWN_KEYS.map((value) => ({ value, label: SHOWN[value].label }))}
        onValue={(show) => setUrl({ show: show === "all" ? undefined : show })}
      />
      <PeriodSelect />
      <Button icon={ListFilter} onClick={() => setOpen(true)}>
        Filter
      </Button>
      {MORE.filter(([key]) => url[key]).map(([key, label]) => (
        <Button
          key={key}
          variant="ghost"
          icon={X}
          title="Remove this filter"
          onClick={() => setUrl({ [key]: undefined })}
        >
          <span className="max-w-56 truncate">
            {label}: {textOf(key)}
          </span>
        </Button>
      ))}
      {isOpen && <FilterDialog monitors={monitors} onClose={() => setOpen(false)} />}
    </div>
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
