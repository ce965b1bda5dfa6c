import { Switch as Primitive } from "radix-ui";
import { type ReactNode, useId } from "react";
import type { Role } from "../../../src/core/contracts/roles.ts";
import { Tooltip } from "../overlays/tooltip.tsx";
import { cx } from "../ui/class-names.ts";
import { useRoleReason } from "../ui/role.ts";

interface ToggleProps {
  label: ReactNode;
  /** Keeps the label for screen readers only, as in a table's cell. */
  hideLabel?: boolean;
  hint?: ReactNode;
  checked: boolean;
  onChecked(checked: boolean): void;
  needs?: Role;
  disabledReason?: string | undefined;
}

function Labelled({
  id,
  label,
  hideLabel,
  hint,
  children,
}: ToggleProps & { id: string; children: ReactNode }): ReactNode {
  return (
    <div className="relative flex items-start gap-2.5">
      {children}
      <div className={cx("wrap-anywhere min-w-0", hideLabel && "sr-only")}>
        <label htmlFor={id}>{label}</label>
        {hint && <p className="text-faint text-xs">{hint}</p>}
      </div>
    </div>
  );
}

export function Switch(props: ToggleProps): ReactNode {
  const id = useId();
  const reason = useRoleReason(props.needs) ?? props.disabledReason;
  return (
    <Labelled {...props} id={id}>
      <Tooltip content={reason}>
        <Primitive.Root
          id={id}
          checked={props.checked}
          aria-disabled={reason ? true : undefined}
          onCheckedChange={reason ? undefined : props.onChecked}
          onClick={(event) => event.stopPropagation()}
          className="mt-0.5 h-4 w-7 shrink-0 rounded-full bg-faint/60 p-0.5 transition-colors aria-checked:bg-accent aria-disabled:cursor-not-allowed aria-disabled:opacity-50"
        >
          <Primitive.Thumb className="block size-3 rounded-full bg-on-accent transition-transform data-[state=checked]:translate-x-3" />
        </Primitive.Root>
      </Tooltip>
    </Labelled>
  );
}

export function Checkbox(props: ToggleProps): ReactNode {
  const id = useId();
  const reason = useRoleReason(props.needs) ?? props.disabledReason;
  return (
    <Labelled {...props} id={id}>
      <Tooltip content={reason}>
        <input
          id={id}
          type="checkbox"
          checked={props.checked}
          aria-disabled={reason ? true : undefined}
          onChange={(event) => reason || props.onChecked(event.target.checked)}
          className="mt-0.75 size-3.5 shrink-0 accent-accent aria-disabled:cursor-not-allowed aria-disabled:opacity-50"
        />
      </Tooltip>
    </Labelled>
  );
}
