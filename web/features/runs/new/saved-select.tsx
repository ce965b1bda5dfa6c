import type { ReactNode } from "react";
import { Select } from "../../../components/forms/input.tsx";
import { findSaved } from "./draft.ts";

const INLINE = " inline";
const WITHOUT = " without";

interface SavedSelectProps<Inline> {
  saved: { id: string; name: string; active?: boolean }[];
  /** A reference to something saved, or a definition in the suite itself. */
  value: string | Inline | undefined;
  initial: string | Inline | undefined;
  onValue(value: string | Inline): void;
  /** The label of the empty choice. */
  none: string;
  required?: boolean;
  /** One more choice, which leaves the value out. */
  without?: { label: string; choose(): void };
}

export function SavedSelect<Inline extends object>(props: SavedSelectProps<Inline>): ReactNode {
  const { saved, value, initial, onValue, none, required, without } = props;
  const inline = typeof initial === "object" ? initial : undefined;
  const chosen =
    typeof value === "object" ? INLINE : (findSaved(saved, value)?.id ?? value ?? (without ? WITHOUT : ""));
  const options = [
    { value: "", label: none, disabled: required },
    ...(inline ? [{ value: INLINE, label: "Defined in the suite" }] : []),
    ...saved.map(({ id, name, active = true }) => ({
      value: id,
      label: active ? name : `${name} (not active)`,
      disabled: !active,
    })),
    ...(without ? [{ value: WITHOUT, label: without.label }] : []),
  ];
  if (!options.some((option) => option.value === chosen))
    options.push({ value: chosen, label: "Deleted", disabled: true });
  return (
    <Select
      required={required}
      value={chosen}
      options={options}
      onValue={(id) => (id === WITHOUT ? without?.choose() : onValue(inline && id === INLINE ? inline : id))}
    />
  );
}
