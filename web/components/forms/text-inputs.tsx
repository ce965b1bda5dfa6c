import type { ComponentProps, ReactNode } from "react";
import { Input, Textarea } from "./input.tsx";
import { useTyped, type ValueProps } from "./typed.ts";

type TextProps = Omit<ComponentProps<typeof Input>, "value" | "onValue">;

/** Left blank, its key is left out of the request. */
export function OptionalInput({ value, onValue, ...input }: TextProps & ValueProps<string | undefined>): ReactNode {
  const text = useTyped(
    { value, onValue },
    (given) => given ?? "",
    (typed) => typed.trim() || undefined,
  );
  return <Input {...input} {...text} />;
}

interface ListInputProps extends ValueProps<string[]> {
  placeholder?: string;
  /** Shows an item on each line. */
  lines?: boolean;
  /** What parts the items. By default, a comma or a line break. */
  separator?: RegExp;
}

export function ListInput({ placeholder, lines, separator = /[,\n]/, ...list }: ListInputProps): ReactNode {
  const text = useTyped(
    list,
    (items) => items.join(lines ? "\n" : ", "),
    (typed) => typed.split(separator).flatMap((item) => item.trim() || []),
  );
  const props = { mono: true, placeholder, ...text };
  return lines ? <Textarea rows={1} {...props} /> : <Input {...props} />;
}
