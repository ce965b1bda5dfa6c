import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import type { Option } from "./input.tsx";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onValue(value: Value): void;
  disabled?: boolean;
}

/** A choice among a few, all in view. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={props.label}
      value={props.value}
      disabled={props.disabled}
      onValueChange={(value) => props.onValue(value as Value)}
      className="relative inline-flex w-fit max-w-full shrink-0 overflow-x-auto rounded-md bg-hover p-0.5"
    >
      {props.options.map(({ value, label, disabled }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          disabled={disabled}
          className="h-7 whitespace-nowrap rounded-[5px] px-2.5 font-medium text-muted -outline-offset-1 hover:text-ink disabled:cursor-not-allowed disabled:opacity-50 aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-control"
        >
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
