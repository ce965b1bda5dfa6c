import { CircleAlert, type LucideIcon, RotateCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { explain, problemOf } from "../../api/problems.ts";
import { Button } from "./button.tsx";
import { cx } from "./class-names.ts";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function EmptyState({ icon: Icon, title, children, action, className }: EmptyStateProps): ReactNode {
  return (
    <div className={cx("flex flex-col items-center px-6 py-14 text-center", className)}>
      <div className="mb-4 rounded-lg border bg-raised p-2.5 text-muted shadow-control">
        <Icon className="size-5" />
      </div>
      <p className="font-semibold text-base">{title}</p>
      {children && <p className="wrap-anywhere mt-1 max-w-sm text-balance text-muted">{children}</p>}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  if (problemOf(error)?.status === 404) {
    return (
      <EmptyState icon={SearchX} title="Not found">
        {explain(error)} It may have been deleted, or belong to another project.
      </EmptyState>
    );
  }
  const retry = onRetry && (
    <Button icon={RotateCw} onClick={() => onRetry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <EmptyState icon={CircleAlert} title="This could not be loaded" action={retry}>
        {explain(error)}
      </EmptyState>
    </div>
  );
}

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <span className={cx("block h-3 animate-pulse rounded-sm bg-hover", className)} />;
}

export function LoadingState(): ReactNode {
  return (
    <div role="status" aria-busy aria-label="Loading" className="flex flex-col gap-4 p-6">
      <Skeleton className="w-1/4" />
      <Skeleton className="w-2/3" />
      <Skeleton className="w-1/2" />
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** A query's data, or why it is not there. Data already on screen outlasts a failed refresh. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingState />;
}
