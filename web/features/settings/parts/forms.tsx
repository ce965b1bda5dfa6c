import { type ReactNode, useId } from "react";
import type { Role } from "../../../../src/core/contracts/roles.ts";
import { Form } from "../../../components/forms/form.tsx";
import type { SavingForm } from "../../../components/forms/form-dialog.tsx";
import { Sheet, SheetCancel } from "../../../components/overlays/sheet.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Card } from "../../../components/ui/page.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";

/** Everyone can read the fields; only `needs` and above can type in them. */
function Fields({ needs, children }: { needs: Role | undefined; children: ReactNode }): ReactNode {
  return (
    <fieldset disabled={Boolean(useRoleReason(needs))} className="flex min-w-0 flex-col gap-4">
      {children}
    </fieldset>
  );
}

/** An admin's form for one item of a list. */
export function FormSheet(props: SavingForm & { dirty: boolean; beside?: ReactNode; onClose(): void }): ReactNode {
  const { submit, action, beside, children, ...sheet } = props;
  const id = useId();
  const footer = (
    <>
      <div className="grow">{beside}</div>
      <SheetCancel />
      <Button type="submit" form={id} variant="primary" needs="admin" loading={action.isPending}>
        {submit}
      </Button>
    </>
  );
  return (
    <Sheet {...sheet} footer={footer}>
      <Form id={id} error={action.error} onSubmit={() => action.mutate()}>
        <Fields needs="admin">{children}</Fields>
      </Form>
    </Sheet>
  );
}

/** A few settings that are saved together. */
export function FormCard(props: SavingForm & { dirty: boolean; needs?: Role; after?: ReactNode }): ReactNode {
  const { title, description, submit, action, dirty, needs, after, children } = props;
  const id = useId();
  return (
    <Card className="shrink-0 overflow-hidden p-0">
      <Form id={id} aria-label={title} error={action.error} onSubmit={() => action.mutate()} className="p-5">
        <CardHeading {...{ title, description }} />
        <Fields needs={needs}>{children}</Fields>
        {after}
      </Form>
      <div className="flex justify-end border-t bg-subtle px-5 py-2.5">
        <Button
          type="submit"
          form={id}
          variant={dirty ? "primary" : "secondary"}
          needs={needs}
          disabled={!dirty}
          loading={action.isPending}
        >
          {submit}
        </Button>
      </div>
    </Card>
  );
}

/** Says what one button does. */
export function ActionCard({
  children,
  ...heading
}: Pick<SavingForm, "title" | "description" | "children">): ReactNode {
  return (
    <Card className="flex flex-wrap items-center gap-x-8 gap-y-3 p-5">
      <div className="min-w-0 grow basis-64">
        <CardHeading {...heading} />
      </div>
      {children}
    </Card>
  );
}

function CardHeading({ title, description }: Pick<SavingForm, "title" | "description">): ReactNode {
  return (
    <div className="wrap-anywhere">
      <h2 className="font-semibold text-base">{title}</h2>
      {description && <p className="mt-0.5 text-muted">{description}</p>}
    </div>
  );
}
