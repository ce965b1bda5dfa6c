import { Tooltip as Primitive } from "radix-ui";
import { type MouseEvent, type ReactElement, type ReactNode, useState } from "react";

export const TooltipProvider = Primitive.Provider;

/** With no `content`, the child stands alone. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  const [open, setOpen] = useState(false);
  // A finger cannot hover, so a tap on a disabled control is what asks for its reason.
  function explain({ currentTarget }: MouseEvent): void {
    if (content && currentTarget.ariaDisabled === "true") setOpen(true);
  }
  return (
    <Primitive.Root disableHoverableContent open={open} onOpenChange={setOpen}>
      <Primitive.Trigger asChild onClick={explain}>
        {children}
      </Primitive.Trigger>
      {content ? (
        <Primitive.Portal>
          <Primitive.Content
            sideOffset={6}
            collisionPadding={8}
            className="wrap-anywhere z-50 max-w-72 animate-fade rounded-md bg-ink px-2 py-1.5 text-surface text-xs"
          >
            {content}
          </Primitive.Content>
        </Primitive.Portal>
      ) : null}
    </Primitive.Root>
  );
}
