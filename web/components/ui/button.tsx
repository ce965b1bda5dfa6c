import { createLink } from "@tanstack/react-router";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import type { Role } from "../../../src/core/contracts/roles.ts";
import { Tooltip } from "../overlays/tooltip.tsx";
import { cx } from "./class-names.ts";
import { useRoleReason } from "./role.ts";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-control not-aria-disabled:hover:brightness-95",
  secondary: "border border-line-strong bg-raised text-ink shadow-control not-aria-disabled:hover:bg-hover",
  ghost: "text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink",
  danger: "bg-danger text-on-accent shadow-control not-aria-disabled:hover:brightness-95",
};

const SIZES = { sm: "h-7 gap-1.5 px-2 text-xs [&>svg]:size-3.5", md: "h-8 gap-1.5 px-3", lg: "h-9 gap-2 px-4" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  /** The least role that may use it. For a lesser one it is disabled, and says why. */
  needs?: Role;
  /** Disables it, and says why on hover and focus. */
  disabledReason?: string | undefined;
}

function classesOf({ variant = "secondary", size = "md" }: Look, className: string | undefined): string {
  return cx(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md font-medium transition-colors aria-disabled:cursor-not-allowed aria-disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

function ignoreClick(event: MouseEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

export type ButtonProps = Look & ComponentProps<"button"> & { loading?: boolean; tooltip?: string };

/** Uses `aria-disabled`, so that a disabled button keeps its focus and can explain itself. */
export function Button(props: ButtonProps): ReactNode {
  const { variant, size, icon: Icon, needs, disabledReason, disabled, loading, tooltip, ...button } = props;
  const reason = useRoleReason(needs) ?? disabledReason;
  const blocked = Boolean(reason || disabled || loading);
  return (
    <Tooltip content={reason ?? tooltip}>
      <button
        type="button"
        {...button}
        aria-disabled={blocked || undefined}
        onClick={blocked ? ignoreClick : button.onClick}
        className={classesOf({ variant, size }, button.className)}
      >
        {loading ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
        {button.children}
      </button>
    </Tooltip>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  const className = cx("px-0", props.size === "sm" ? "w-7" : "w-8", props.className);
  return <Button variant="ghost" tooltip={label} aria-label={label} {...props} className={className} />;
}

/** A button for an address outside the app's routes, such as a download. */
export function ButtonAnchor(props: Look & ComponentProps<"a">): ReactNode {
  const { variant, size, icon: Icon, needs, disabledReason, children, className, ...anchor } = props;
  const reason = useRoleReason(needs) ?? disabledReason;
  if (reason) return <Button {...{ variant, size, icon: Icon, className, children }} disabledReason={reason} />;
  return (
    <a {...anchor} className={classesOf({ variant, size }, className)}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

export const ButtonLink = createLink(ButtonAnchor);
