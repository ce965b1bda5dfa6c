import type { ReactNode } from "react";
import { Disclosure, TextBlock } from "../ui/blocks.tsx";

/** What the model thought before it answered. No evaluator scores it unless asked to. */
export function Reasoning({ text }: { text: string | null | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Disclosure summary="Reasoning">
      <TextBlock label="Reasoning" text={text} className="text-muted" />
    </Disclosure>
  );
}
