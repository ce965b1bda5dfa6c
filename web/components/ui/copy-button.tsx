import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "../overlays/toast.tsx";
import { Button, IconButton } from "./button.tsx";

interface CopyButtonProps {
  text: string;
  /** Names the icon for screen readers; `children` make a button with words instead. */
  label?: string;
  className?: string;
  shortcut?: string;
  children?: ReactNode;
}

export function CopyButton({ text, label = "Copy", className, shortcut, children }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast("The browser would not copy. Select the text and copy it yourself.", "fail");
    }
  }

  const shared = {
    size: "sm",
    icon: copied ? Check : Copy,
    onClick: copy,
    className,
    "aria-keyshortcuts": shortcut,
  } as const;
  return children ? (
    <Button {...shared}>{children}</Button>
  ) : (
    <IconButton {...shared} label={copied ? "Copied" : label} />
  );
}
