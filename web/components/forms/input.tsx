import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "../ui/class-names.ts";
import { useFieldControl } from "./form.tsx";

const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 shadow-control -outline-offset-1 placeholder:text-faint disabled:cursor-not-allowed disabled:bg-subtle disabled:text-muted aria-invalid:border-fail";

interface TextProps {
  onValue?(value: string): void;
  /** For paths, patterns and code. */
  mono?: boolean;
}

export function Input({ onValue, mono, className, ...input }: TextProps & ComponentProps<"input">): ReactNode {
  return (
    <input
      {...useFieldControl()}
      autoComplete="off"
      spellCheck={mono ? false : undefined}
      onChange={(event) => onValue?.(event.target.value)}
      {...input}
      className={cx(CONTROL, "h-8", mono && "font-mono text-xs", className)}
    />
  );
}

/** Grows with its text, from `rows` lines. */
export function Textarea(props: TextProps & ComponentProps<"textarea">): ReactNode {
  const { onValue, mono, rows = 3, className, ...textarea } = props;
  return (
    <textarea
      {...useFieldControl()}
      rows={rows}
      style={{ minHeight: `calc(${rows}lh + 14px)` }}
      spellCheck={mono ? false : undefined}
      onChange={(event) => onValue?.(event.target.value)}
      {...textarea}
      className={cx(CONTROL, "field-sizing-content block max-h-96 py-1.5", mono && "font-mono text-xs/5", className)}
    />
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<"select">, "value"> {
  value: Value;
  options: readonly Option<Value>[];
  onValue(value: Value): void;
  /** Shown while the value is empty, and cannot be chosen. */
  placeholder?: string;
}

/** The browser's own list, which already works with every keyboard, screen reader and phone. */
export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { options, onValue, placeholder, className, ...select } = props;
  return (
    <div className={cx("relative min-w-0", className)}>
      <select
        {...useFieldControl()}
        {...select}
        onChange={(event) => onValue(event.target.value as Value)}
        className={cx(CONTROL, "h-8 appearance-none truncate pr-7", placeholder && !select.value && "text-faint")}
      >
        {placeholder && (
          <option value="" disabled>
            {placeholder}
          </option>
        )}
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </div>
  );
}
