import type { ReactNode } from "react";
import { Input } from "../../../components/forms/input.tsx";
import { Rows } from "../../../components/forms/rows.tsx";

export type Pair = [name: string, value: string];

/** Rows without a name are left out. */
export function recordOf(pairs: Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.map(([name, value]) => [name.trim(), value]).filter(([name]) => name));
}

interface PairsFieldProps {
  noun: "Label" | "Variable";
  hint: string;
  value: Pair[];
  onValue(pairs: Pair[]): void;
}

export function PairsField({ noun, hint, value: pairs, onValue }: PairsFieldProps): ReactNode {
  const cell = { mono: true, className: "w-auto grow basis-32" };
  return (
    <Rows
      legend={`${noun}s`}
      {...{ noun, hint }}
      blank={{ name: "", value: "" }}
      value={pairs.map(([name, value]) => ({ name, value }))}
      onValue={(rows) => onValue(rows.map(({ name, value }) => [name, value]))}
    >
      {({ name, value }, { label, change }) => (
        <>
          <Input
            {...cell}
            aria-label={`${label} name`}
            placeholder="Name"
            required={value !== ""}
            value={name}
            onValue={(typed) => change({ name: typed })}
          />
          <Input
            {...cell}
            aria-label={`${label} value`}
            placeholder="Value"
            value={value}
            onValue={(typed) => change({ value: typed })}
          />
        </>
      )}
    </Rows>
  );
}
