import { CircleAlert, RotateCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../../src/core/errors.ts";
import { Button, ButtonLink } from "../components/ui/button.tsx";
import { useDocumentTitle } from "../components/ui/page.tsx";
import { EmptyState } from "../components/ui/states.tsx";

export function MissingPage(): ReactNode {
  useDocumentTitle("Not found");
  const home = <ButtonLink to="/">Go to your project</ButtonLink>;
  return (
    <EmptyState icon={SearchX} title="There is no such page" action={home} className="pt-[20dvh]">
      The link may be mistyped, or lead to a project that you are not a member of.
    </EmptyState>
  );
}

export function CrashedPage({ error }: { error: unknown }): ReactNode {
  const reload = (
    <Button icon={RotateCw} onClick={() => location.reload()}>
      Reload
    </Button>
  );
  return (
    <EmptyState icon={CircleAlert} title="This page could not be shown" action={reload} className="pt-[20dvh]">
      {messageOf(error)}
    </EmptyState>
  );
}
