import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "./class-names.ts";

export type Tone = "neutral" | "accent" | "pass" | "fail" | "warn";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent-ink",
  pass: "text-pass",
  fail: "text-fail",
  warn: "text-warn",
};

export const TONE_GROUND: Record<Tone, string> = {
  neutral: "bg-hover",
  accent: "bg-accent-soft",
  pass: "bg-pass-soft",
  fail: "bg-fail-soft",
  warn: "bg-warn-soft",
};

export interface ChipProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Chip({ tone = "neutral", icon: Icon, className, children, ...span }: ChipProps): ReactNode {
  const shape =
    "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded-[5px] px-1.5 align-middle font-medium text-xs";
  return (
    <span {...span} className={cx(shape, TONE_TEXT[tone], TONE_GROUND[tone], className)}>
      {Icon && <Icon className="size-3 stroke-[2.25]" />}
      <span className="truncate">{children}</span>
    </span>
  );
}
