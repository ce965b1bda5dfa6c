import { createContext, type ReactNode, useContext } from "react";
import { useUnsavedEdits } from "../forms/unsaved-edits.ts";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/class-names.ts";
import { Modal, type ModalProps } from "./dialog.tsx";

const WIDTHS = { md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-6xl" };
const CloseContext = createContext<() => void>(() => {});

interface SheetProps extends ModalProps {
  size?: keyof typeof WIDTHS;
  /** There are unsaved edits, so leaving asks first. */
  dirty?: boolean;
}

/** A tall form that slides over the page. */
export function Sheet({ size = "md", dirty = false, onClose, ...modal }: SheetProps): ReactNode {
  const guard = useUnsavedEdits(dirty);
  const close = (): void => void guard(onClose);
  const className = cx("inset-y-0 right-0 w-full animate-slide sm:border-l", WIDTHS[size]);
  return (
    <CloseContext value={close}>
      <Modal {...modal} ruled onClose={close} className={className} />
    </CloseContext>
  );
}

/** The footer's way out, which asks about unsaved edits as Esc does. */
export function SheetCancel({ children = "Cancel" }: { children?: ReactNode }): ReactNode {
  return <Button onClick={useContext(CloseContext)}>{children}</Button>;
}
