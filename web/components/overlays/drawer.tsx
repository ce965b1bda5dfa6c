import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "../ui/button.tsx";
import { useButtonShortcuts, useShortcuts } from "../ui/shortcuts.ts";

interface DrawerProps {
  label: string;
  header: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Details beside a table, for `Page`'s `aside`. The table stays usable, and Esc goes back to its row. */
export function Drawer({ label, header, onClose, children }: DrawerProps): ReactNode {
  const drawer = useRef<HTMLElement>(null);
  function close(): void {
    document.querySelector<HTMLElement>("[data-row][aria-current]")?.focus({ preventScroll: true });
    onClose();
  }
  useShortcuts(drawer, { Escape: close });
  useButtonShortcuts(drawer, ["a", "c", "f", "p"]);
  useEffect(() => drawer.current?.focus({ preventScroll: true }), []);
  return (
    <section
      ref={drawer}
      aria-label={label}
      tabIndex={-1}
      className="@container z-20 flex animate-fade flex-col bg-surface outline-none max-lg:fixed max-lg:inset-0 lg:w-[52%] lg:max-w-4xl lg:shrink-0 lg:border-l"
    >
      <div className="flex min-h-12 shrink-0 items-center gap-2 pr-3 pl-5">
        <div className="flex min-w-0 grow items-center gap-2">{header}</div>
        <Button variant="ghost" icon={X} aria-label="Close" onClick={close} className="w-8 px-0" />
      </div>
      {children}
    </section>
  );
}

/** A titled part of a drawer or a card. */
export function Part({
  title,
  aside,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex min-h-5 items-center justify-between gap-2">
        <h3 className="min-w-0 truncate font-medium text-muted text-xs">{title}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}
