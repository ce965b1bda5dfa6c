import type { ReactNode } from "react";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { CodeBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { CopyButton } from "../../../components/ui/copy-button.tsx";

export function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="flex min-w-0 items-center gap-2 rounded-md border bg-subtle py-1 pr-1 pl-3">
      <figure
        aria-label={label}
        className="min-w-0 grow select-all break-all py-1 font-mono text-xs/5 [font-variant-ligatures:none]"
      >
        {text}
      </figure>
      <CopyButton text={text} label={`Copy ${label}`} />
    </div>
  );
}

interface ShownOnceProps {
  title: string;
  description: string;
  values: [label: string, text: string][];
  /** Code that uses them. */
  example?: [label: string, text: string];
  onClose(): void;
}

/** For a key, secret or link that the server will not show again. */
export function ShownOnce({ values, example, ...dialog }: ShownOnceProps): ReactNode {
  const done = (
    <Button variant="primary" onClick={dialog.onClose}>
      Done
    </Button>
  );
  return (
    <Dialog {...dialog} size="md" footer={done}>
      <div className="flex flex-col gap-4">
        {values.map(([label, text]) => (
          <Part key={label} title={label}>
            <Copyable {...{ label, text }} />
          </Part>
        ))}
        {example && (
          <Part title={example[0]}>
            <CodeBlock label={example[0]} text={example[1]} />
          </Part>
        )}
      </div>
    </Dialog>
  );
}
