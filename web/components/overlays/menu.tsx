import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { Role } from "../../../src/core/contracts/roles.ts";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/class-names.ts";
import { useRoleReason } from "../ui/role.ts";

interface MenuProps {
  /** By default a "…" button named by `label`. */
  trigger?: ReactElement;
  label?: string;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, label = "More actions", align = "end", children }: MenuProps): ReactNode {
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>
        {trigger ?? <Button variant="ghost" icon={Ellipsis} aria-label={label} className="w-8 px-0" />}
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-52 max-w-72 animate-fade overflow-y-auto rounded-lg border bg-raised p-1 shadow-overlay outline-none"
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  onSelect?(): void;
  /** Makes the item a download link. */
  download?: string;
  checked?: boolean;
  danger?: boolean;
  needs?: Role;
  disabledReason?: string | undefined;
  children: ReactNode;
}

export function MenuItem(props: MenuItemProps): ReactNode {
  const { icon: Icon, onSelect, download, checked, danger, children } = props;
  const reason = useRoleReason(props.needs) ?? props.disabledReason;
  const className = cx(
    "flex cursor-pointer select-none items-start gap-2 rounded-md px-2 py-1.5 outline-none data-disabled:cursor-not-allowed data-highlighted:bg-hover data-disabled:text-faint",
    danger && "text-fail",
  );
  const content = (
    <>
      {Icon && <Icon className="mt-0.5 opacity-70" />}
      <span className="wrap-anywhere min-w-0 grow">
        {children}
        {reason && <span className="block text-xs">{reason}</span>}
      </span>
      {checked && <Check className="mt-0.5 text-accent-ink" />}
    </>
  );
  const choice = checked === undefined ? {} : { role: "menuitemradio", "aria-checked": checked };
  return (
    <Primitive.Item asChild disabled={Boolean(reason)} onSelect={onSelect} className={className} {...choice}>
      {download && !reason ? (
        <a href={download} download>
          {content}
        </a>
      ) : (
        <div>{content}</div>
      )}
    </Primitive.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Primitive.Label className="truncate px-2 pt-1.5 pb-1 text-faint text-xs">{children}</Primitive.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 border-t" />;
}
