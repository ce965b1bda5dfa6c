import { type ReactNode, useId, useState } from "react";
import type { RequestList } from "../../../../src/core/importers/index.ts";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { Input } from "../../../components/forms/input.tsx";

const MOST_SHOWN = 200;

interface RequestPickerProps {
  list: RequestList;
  /** From 1. */
  value: number | undefined;
  onValue(number: number): void;
}

/** The likeliest request comes first, since a recording is mostly scripts and images. */
export function RequestPicker({ list: { requests, suggested }, value, onValue }: RequestPickerProps): ReactNode {
  const group = useId();
  const [filter, setFilter] = useState("");
  const words = filter.toLowerCase().split(/\s+/);
  const found = requests
    .map((request, index) => ({ ...request, number: index + 1 }))
    .filter(({ name, method, url }) => words.every((word) => `${name} ${method} ${url}`.toLowerCase().includes(word)))
    .sort((first, second) => Number(second.number === suggested) - Number(first.number === suggested));
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex items-center justify-between gap-4">
        <p id={group} className="shrink-0 font-medium">
          Pick one of {counted(requests.length, "request")}
        </p>
        <Input
          aria-label="Filter requests"
          placeholder="Filter"
          className="max-w-56"
          value={filter}
          onValue={setFilter}
        />
      </div>
      <div
        role="radiogroup"
        aria-labelledby={group}
        className="relative max-h-44 divide-y overflow-y-auto rounded-md border"
      >
        {found.slice(0, MOST_SHOWN).map(({ number, name, method, url }) => (
          <label
            key={number}
            className="flex h-8 cursor-pointer items-center gap-2.5 px-3 hover:bg-subtle has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name={group}
              checked={number === value}
              onChange={() => onValue(number)}
              className="shrink-0 accent-accent"
            />
            <span className="w-12 shrink-0 truncate font-medium font-mono text-xs">{method}</span>
            {name && !url.includes(name) && <span className="max-w-1/2 shrink-0 truncate">{name}</span>}
            <span className="truncate font-mono text-muted text-xs">{url.split("?", 1)}</span>
          </label>
        ))}
        {found.length === 0 && <p className="px-3 py-2 text-muted">No request matches.</p>}
        {found.length > MOST_SHOWN && (
          <p className="px-3 py-2 text-muted">Filter to see the other {formatCount(found.length - MOST_SHOWN)}.</p>
        )}
      </div>
    </div>
  );
}
