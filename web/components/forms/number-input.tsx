import { type ComponentProps, type ReactNode, useState } from "react";
import { Input } from "./input.tsx";

interface NumberInputProps extends Omit<ComponentProps<"input">, "value"> {
  value: number | undefined;
  onValue(value: number | undefined): void;
  /** The value is a share from 0 to 1, typed as a percentage. */
  percent?: boolean;
}

/** Keeps the text, since "0." and "0.50" are steps on the way to a number. */
export function NumberInput({ value, onValue, percent, ...input }: NumberInputProps): ReactNode {
  // In binary, 0.07 × 100 is 7.000000000000001.
  const scaled = (number: number, by: number): number => (percent ? Number((number * by).toPrecision(12)) : number);
  const [text, setText] = useState(value === undefined ? "" : String(scaled(value, 100)));
  function type(typed: string): void {
    setText(typed);
    onValue(typed === "" ? undefined : scaled(Number(typed), 0.01));
  }
  const range = percent && { min: 0, max: 100, step: "any" };
  return <Input type="number" className="tabular-nums" {...range} {...input} value={text} onValue={type} />;
}
