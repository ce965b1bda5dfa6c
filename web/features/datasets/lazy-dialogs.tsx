import { type ComponentProps, lazy, type ReactNode, Suspense } from "react";

const Details = lazy(async () => ({ default: (await import("./details-dialog.tsx")).DetailsDialog }));

/** Loaded when it opens, as nothing else on these pages needs the form library. */
export function DetailsDialog(props: ComponentProps<typeof Details>): ReactNode {
  return (
    <Suspense>
      <Details {...props} />
    </Suspense>
  );
}
