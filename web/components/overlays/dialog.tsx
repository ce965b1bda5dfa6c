import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/class-names.ts";

export interface ModalProps {
  title: ReactNode;
  description?: ReactNode;
  /** Buttons, the main one last. One outside its form names it: `<Button type="submit" form={id}>`. */
  footer?: ReactNode;
  /** The page behind it cannot be read. */
  hidesPage?: boolean;
  onClose(): void;
  children?: ReactNode;
}

/** What dialogs and sheets share. It is open for as long as it is rendered. */
export function Modal(props: ModalProps & { className: string; ruled?: boolean }): ReactNode {
  const { title, description, footer, onClose, className, ruled, hidesPage, children } = props;
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        {/* Radix's own overlay adds a style element, which the content security policy refuses. */}
        <div
          className={cx("pointer-events-auto fixed inset-0 z-40", hidesPage ? "bg-subtle" : "animate-fade bg-scrim")}
        />
        <Primitive.Content
          {...(description ? {} : { "aria-describedby": undefined })}
          onKeyDown={(event) => {
            // While a toast shows, Radix gives Esc to the toast alone.
            if (event.key !== "Escape" || event.defaultPrevented || event.nativeEvent.isComposing) return;
            event.preventDefault();
            onClose();
          }}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={cx("fixed z-40 flex flex-col bg-surface shadow-overlay outline-none", className)}
        >
          <div className={cx("shrink-0 pt-4 pr-14 pl-5", ruled && "border-b pb-4")}>
            <Primitive.Title className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="wrap-anywhere mt-1 text-muted">{description}</Primitive.Description>
            )}
          </div>
          <div className={cx("relative min-h-0 grow overflow-y-auto px-5", children ? "py-5" : "pt-5")}>{children}</div>
          {footer && (
            <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t bg-subtle px-5 py-3">
              {footer}
            </div>
          )}
          <Button
            variant="ghost"
            icon={X}
            aria-label="Close"
            onClick={onClose}
            className="absolute top-3 right-3 w-8 px-0"
          />
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl" };

export function Dialog({ size = "sm", ...modal }: ModalProps & { size?: keyof typeof WIDTHS }): ReactNode {
  const place = "inset-x-3 top-[10dvh] mx-auto max-h-[80dvh] animate-fade overflow-hidden rounded-xl border";
  return <Modal {...modal} className={cx(place, WIDTHS[size])} />;
}
