import { type ReactNode, useId } from "react";
import { Dialog } from "../overlays/dialog.tsx";
import { Button } from "../ui/button.tsx";
import { Form } from "./form.tsx";

export interface SavingForm {
  title: string;
  description?: ReactNode;
  submit: string;
  /** Made by `useAction` with `inlineError`. */
  action: { mutate(): void; isPending: boolean; error: unknown };
  children: ReactNode;
}

export function FormDialog(
  props: SavingForm & { size?: "sm" | "md"; danger?: boolean; disabledReason?: string; onClose(): void },
): ReactNode {
  const { submit, action, danger, disabledReason, children, ...dialog } = props;
  const id = useId();
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        type="submit"
        form={id}
        variant={danger ? "danger" : "primary"}
        loading={action.isPending}
        disabledReason={disabledReason}
      >
        {submit}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <Form id={id} error={action.error} onSubmit={() => action.mutate()}>
        {children}
      </Form>
    </Dialog>
  );
}
