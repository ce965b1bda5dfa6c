import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../api/action.ts";
import { confirm } from "../overlays/confirm.tsx";
import { Menu, MenuItem } from "../overlays/menu.tsx";
import { Time } from "../ui/time.tsx";
import type { Column } from "./table.tsx";

export function TwoLines({ first, second }: { first: ReactNode; second: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 py-1">
      <p className="truncate font-medium">{first}</p>
      <p className="truncate text-muted text-xs">{second}</p>
    </div>
  );
}

export function TimeOr({ at, children }: { at: string | null; children: string }): ReactNode {
  return at ? <Time at={at} /> : <span className="text-faint">{children}</span>;
}

export function menuColumn<Row>(nameOf: (row: Row) => string, items: (row: Row) => ReactNode): Column<Row> {
  const cell = (row: Row): ReactNode => {
    const shown = items(row);
    return (
      shown && (
        <div className="-my-1 -mr-1 flex justify-end">
          <Menu label={`Actions for ${nameOf(row)}`}>{shown}</Menu>
        </div>
      )
    );
  };
  return { header: "Actions", hideHeader: true, width: 60, cell };
}

interface ConfirmedItemProps {
  icon: LucideIcon;
  /** The item's words, and those of the confirming button. */
  action: string;
  title: string;
  description: string;
  success?: string;
  disabledReason?: string | undefined;
  act(): Promise<unknown>;
}

/** An admin's menu item for something that cannot be undone. */
export function ConfirmedItem({ icon, act, success, disabledReason, ...question }: ConfirmedItemProps): ReactNode {
  const { mutate } = useAction(act, { success });
  async function ask(): Promise<void> {
    if (await confirm({ ...question, danger: true })) mutate();
  }
  return (
    <MenuItem {...{ icon, disabledReason }} danger needs="admin" onSelect={ask}>
      {question.action}
    </MenuItem>
  );
}
