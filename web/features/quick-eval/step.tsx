import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { cx } from "../../components/ui/class-names.ts";

interface StepProps {
  number: number;
  title: string;
  done?: boolean;
  /** Scrolls to it when this turns true, which brings the steps below it into view too. */
  reveal?: boolean;
  /** Left out until the step is reached. */
  children?: ReactNode;
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "start" });
}

export function Step({ number, title, done, reveal, children }: StepProps): ReactNode {
  return (
    <section ref={reveal ? scrollTo : undefined} aria-label={title} className="group flex scroll-mt-32 gap-3 sm:gap-4">
      <div className="flex flex-col items-center gap-1.5 pb-1.5">
        <span
          className={cx(
            "grid size-6 shrink-0 place-items-center rounded-full font-medium text-xs",
            done
              ? "bg-pass-soft text-pass"
              : children
                ? "bg-accent text-on-accent"
                : "border border-line-strong text-muted",
          )}
        >
          {done ? <Check role="img" aria-label="Done" className="size-3.5 stroke-[2.5]" /> : number}
        </span>
        <span className="w-px grow bg-line group-last:hidden" />
      </div>
      <div className="flex min-w-0 grow flex-col gap-3 pb-7">
        <h2 className={cx("font-semibold text-base/6", !children && "text-muted")}>{title}</h2>
        {children}
      </div>
    </section>
  );
}
