import type { ReactNode } from "react";
import { Notice } from "../../components/ui/notice.tsx";

export function Warnings({ title, warnings }: { title?: string; warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn" title={title}>
      <ul className={warnings.length > 1 ? "flex list-disc flex-col gap-1 pl-4" : undefined}>
        {[...new Set(warnings)].map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Notice>
  );
}
