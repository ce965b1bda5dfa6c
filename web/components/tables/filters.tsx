import { SearchX, X } from "lucide-react";
import type { ReactNode } from "react";
import { type UrlState, useUrlState } from "../../app/url-state.ts";
import { type Option, Select } from "../forms/input.tsx";
import { SearchInput } from "../forms/search-input.tsx";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/class-names.ts";
import { EmptyState } from "../ui/states.tsx";

interface FilterBarProps {
  /** The search box's label. Its text is `q` in the address. */
  search: string;
  className?: string;
  children?: ReactNode;
}

/** Every list is filtered alike: a search box, then lists to choose from, then chips. All of it lives in the address. */
export function FilterBar({ search, className, children }: FilterBarProps): ReactNode {
  const [url, setUrl] = useUrlState();
  return (
    <div className={cx("flex flex-wrap items-center gap-2", className)}>
      <SearchInput
        label={search}
        className="@max-4xl:grow @max-4xl:sm:w-40"
        value={url.q}
        onValue={(q) => setUrl({ q })}
      />
      {children}
    </div>
  );
}

interface FilterSelectProps {
  label: string;
  /** Its key in the address. */
  name: string;
  /** The choice that holds while the address has none. */
  unset: string;
  options: readonly Option<string>[];
}

export function FilterSelect({ label, name, unset, options }: FilterSelectProps): ReactNode {
  const [url, setUrl] = useUrlState();
  return (
    <Select
      aria-label={label}
      className="w-36 max-sm:grow"
      value={url[name] ?? ""}
      onValue={(value) => setUrl({ [name]: value || undefined })}
      options={[{ value: "", label: unset }, ...options]}
    />
  );
}

function without(names: readonly string[]): UrlState {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

/** A filter that was set elsewhere, such as by a click on a figure. */
export function FilterChip({ names, children }: { names: readonly string[]; children: ReactNode }): ReactNode {
  const [, setUrl] = useUrlState();
  return (
    <Button tooltip="Remove this filter" onClick={() => setUrl(without(names))} className="max-w-full">
      <span className="truncate">{children}</span>
      <X className="size-3.5 text-muted" />
    </Button>
  );
}

export function NoMatch({ title, names }: { title: string; names: readonly string[] }): ReactNode {
  const [, setUrl] = useUrlState();
  const clear = <Button onClick={() => setUrl(without(names))}>Clear filters</Button>;
  return <EmptyState icon={SearchX} title={title} action={clear} />;
}
