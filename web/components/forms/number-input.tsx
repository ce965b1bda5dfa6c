import type { ComponentProps, ReactNode } from "react";
import { useOwnAdvice } from "./form.tsx";
import { Input } from "./input.tsx";
import { useTyped, type ValueProps } from "./typed.ts";

interface NumberInputProps extends Omit<ComponentProps<"input">, "value">, ValueProps<number | undefined> {
  /** The value is a share from 0 to 1, typed as a percentage. */
  percent?: boolean;
}

export function NumberInput({ value, onValue, percent, ...input }: NumberInputProps): ReactNode {
  // In binary, 0.07 × 100 is 7.000000000000001.
  const scaled = (number: number, by: number): number => (percent ? Number((number * by).toPrecision(12)) : number);
  const text = useTyped(
    { value, onValue },
    (number) => (number === undefined ? "" : String(scaled(number, 100))),
    (typed) => (typed === "" ? undefined : scaled(Number(typed), 0.01)),
  );
  const range = percent && { min: 0, max: 100, step: "any" };
  const { min, max } = { ...range, ...input };
  useOwnAdvice(percent ? `Give a percentage ${max ? `from ${min} to ${max}` : `of at least ${min}`}.` : undefined);
  return <Input type="number" className="tabular-nums" {...range} {...input} {...text} />;
}
