import type { ComponentProps, ReactNode } from "react";
import { Input } from "./input.tsx";
import { Rows } from "./rows.tsx";
import { useTyped, type ValueProps } from "./typed.ts";

type InputProps = ComponentProps<typeof Input> & ValueProps<string>;

interface PairsProps<Value> extends ValueProps<Record<string, Value | string>> {
  name: string;
  noun: string;
  legend?: string;
  hint: string;
  limit?: number;
  needs?: "admin" | "member";
  /** More props for each name's input. */
  nameInput?: ComponentProps<typeof Input>;
  valueInput?(input: InputProps, name: string): ReactNode;
}

/** Names with values. A number or a list that was set through the API stays one, unless its text is edited. */
export function Pairs<Value>(props: PairsProps<Value>): ReactNode {
  const { value, onValue, nameInput, valueInput = (input) => <Input {...input} />, ...list } = props;
  const rows = useTyped(
    { value, onValue },
    (record) => Object.entries(record).map(([name, value]) => ({ name, value })),
    (typed) => Object.fromEntries(typed.map(({ name, value }) => [name.trim(), value]).filter(([name]) => name)),
  );
  const names = rows.value.flatMap(({ name }) => name.trim() || []);
  const error = new Set(names).size < names.length ? "Two have one name, so only the last is kept." : undefined;
  const cell = { mono: true, className: "w-auto grow basis-32" };
  return (
    <Rows legend={`${list.noun}s`} {...list} {...rows} error={error} blank={{ name: "", value: "" }}>
      {({ name, value }, { label, change }) => (
        <>
          <Input
            {...cell}
            aria-label={`${label} name`}
            placeholder="Name"
            required={value !== ""}
            {...nameInput}
            value={name}
            onValue={(typed) => change({ name: typed })}
          />
          {valueInput(
            {
              ...cell,
              "aria-label": `${label} value`,
              placeholder: "Value",
              value: typeof value === "string" ? value : JSON.stringify(value),
              onValue: (typed: string) => change({ value: typed }),
            },
            name,
          )}
        </>
      )}
    </Rows>
  );
}
