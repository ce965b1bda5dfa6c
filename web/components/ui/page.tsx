import { ChevronRight } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect } from "react";
import { cx } from "./class-names.ts";

const WIDTHS = { narrow: "mx-auto max-w-3xl", form: "max-w-3xl", normal: "mx-auto max-w-7xl", full: "" };

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Plumbline`;
  }, [title]);
}

interface PageProps {
  title: string;
  /** A link to the list that this page belongs to. */
  parent?: ReactNode;
  /** Chips beside the title. */
  badges?: ReactNode;
  actions?: ReactNode;
  /** One sentence on what the page is for. */
  description?: ReactNode;
  width?: keyof typeof WIDTHS;
  /** A drawer beside the page's body. */
  aside?: ReactNode;
  children: ReactNode;
}

/** A header bar that stays, over a body that scrolls and spaces its children. */
export function Page(props: PageProps): ReactNode {
  const { title, parent, badges, actions, description, width = "normal", aside, children } = props;
  useDocumentTitle(title);
  return (
    <div className="flex h-full min-w-0 flex-col">
      <header className="flex min-h-13 shrink-0 flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2 sm:px-6">
        <div className="flex min-w-0 items-center gap-2 text-base">
          {parent && (
            <>
              <span className="shrink-0 text-muted hover:text-ink">{parent}</span>
              <ChevronRight className="-mx-0.5 size-3.5 text-faint" />
            </>
          )}
          <h1 className="truncate font-semibold">{title}</h1>
          {badges}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      <div className="relative flex min-h-0 grow">
        <div className="@container relative min-w-0 grow overflow-y-auto">
          <div className={cx("flex min-h-full flex-col gap-6 p-4 sm:p-6", WIDTHS[width])}>
            {description && <p className="max-w-3xl text-muted">{description}</p>}
            {children}
          </div>
        </div>
        {aside}
      </div>
    </div>
  );
}

interface SectionProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, description, actions, className, children }: SectionProps): ReactNode {
  return (
    <section className={cx("flex min-w-0 flex-col gap-3", className)}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-48">
          <h2 className="font-semibold text-base">{title}</h2>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({ className, ...div }: ComponentProps<"div">): ReactNode {
  return <div {...div} className={cx("min-w-0 rounded-lg border bg-surface p-4", className)} />;
}
