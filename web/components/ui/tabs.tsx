import { Tabs as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { formatCount } from "../../../src/core/text.ts";
import { cx } from "./class-names.ts";

const BAR = "flex shrink-0 gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]";
const TAB =
  "flex h-9 shrink-0 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink";

export interface Tab<Value extends string> {
  value: Value;
  label: ReactNode;
  count?: number;
}

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  tabs: readonly Tab<Value>[];
  onValue(value: Value): void;
  className?: string;
  barClassName?: string;
  panelClassName?: string;
  /** The panel of the current tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  return (
    <Primitive.Root
      // Focus alone must not switch: "Keep editing" hands it back to the tab that was just refused.
      activationMode="manual"
      value={props.value}
      onValueChange={(value) => props.onValue(value as Value)}
      className={cx("flex min-w-0 flex-col", props.className)}
    >
      <Primitive.List aria-label={props.label} className={cx(BAR, props.barClassName)}>
        {props.tabs.map(({ value, label, count }) => (
          <Primitive.Trigger key={value} value={value} className={TAB}>
            {label}{" "}
            {count !== undefined && (
              <span className="rounded-sm bg-hover px-1.25 py-px text-xs tabular-nums">{formatCount(count)}</span>
            )}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content value={props.value} className={cx("pt-4 outline-none", props.panelClassName)}>
        {props.children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
