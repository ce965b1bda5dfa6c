import type { ComponentProps, ReactNode } from "react";
import { Segmented } from "../../../components/forms/segmented.tsx";

/** A `Segmented` with its label in view, as a `Field` has. */
export function Choice<Value extends string>(props: ComponentProps<typeof Segmented<Value>>): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5">
      <span className="font-medium">{props.label}</span>
      <Segmented {...props} />
    </div>
  );
}
