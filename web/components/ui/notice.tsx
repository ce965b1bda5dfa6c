import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cx } from "./class-names.ts";

const TONES = {
  info: { icon: Info, box: "bg-subtle", mark: "text-muted" },
  pass: { icon: CircleCheck, box: "border-pass/20 bg-pass-soft", mark: "text-pass" },
  warn: { icon: TriangleAlert, box: "border-warn/20 bg-warn-soft", mark: "text-warn" },
  fail: { icon: CircleAlert, box: "border-fail/20 bg-fail-soft", mark: "text-fail" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, className, children }: NoticeProps): ReactNode {
  const { icon: Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === "fail" ? "alert" : undefined}
      className={cx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3 py-2.5", box, className)}
    >
      <div className="flex min-w-0 grow basis-56 gap-2.5">
        <Icon className={cx("mt-0.5", mark)} />
        <div className="wrap-anywhere min-w-0">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}
