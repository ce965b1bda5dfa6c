import { Link } from "@tanstack/react-router";
import { Check } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Draft } from "../../../src/core/contracts/drafting.ts";
import { useProject } from "../../app/project.ts";
import { Field } from "../../components/forms/form.tsx";
import { Textarea } from "../../components/forms/input.tsx";
import { Checkbox } from "../../components/forms/toggle.tsx";
import { Chip } from "../../components/ui/chip.tsx";
import { useRoleReason } from "../../components/ui/role.ts";

/** What a reviewer has made of a draft. */
export interface Choice {
  chosen?: boolean;
  input?: string;
  expected_output?: string;
}

interface DraftCardProps {
  draft: Draft;
  choice: Choice | undefined;
  onChange(id: string, changes: Choice): void;
}

/** Memoized, since there may be a thousand and each key press changes one. */
export const DraftCard = memo(function DraftCard({ draft, choice, onChange }: DraftCardProps): ReactNode {
  const { params } = useProject();
  const { id, source, quote, accepted_into: dataset } = draft;
  const isViewer = useRoleReason("member") !== undefined;
  const editor = (label: string, key: "input" | "expected_output"): ReactNode => (
    <Field label={label}>
      <Textarea
        rows={2}
        readOnly={dataset !== null || isViewer}
        value={choice?.[key] ?? draft[key]}
        onValue={(text) => onChange(id, { [key]: text, chosen: true })}
      />
    </Field>
  );
  return (
    <li className="flex flex-col gap-3 rounded-lg border p-4 [contain-intrinsic-size:auto_12rem] [content-visibility:auto]">
      <div className="flex flex-wrap items-center gap-2">
        {dataset === null ? (
          <Checkbox label={source} checked={choice?.chosen ?? false} onChecked={(chosen) => onChange(id, { chosen })} />
        ) : (
          <span className="wrap-anywhere">{source}</span>
        )}
        <span className="ml-auto flex gap-1.5">
          {quote === null && <Chip tone="warn">Unanswerable</Chip>}
          <Chip>Model-labelled</Chip>
          {dataset !== null && (
            <Link to="/projects/$project/datasets/$dataset" params={{ ...params, dataset }} className="flex">
              <Chip tone="pass" icon={Check}>
                Accepted
              </Chip>
            </Link>
          )}
        </span>
      </div>
      <div className="grid @xl:grid-cols-2 gap-3">
        {editor("Question", "input")}
        {editor("Expected answer", "expected_output")}
      </div>
      <blockquote className="wrap-anywhere border-l-2 pl-3 text-muted">
        {quote ?? "The judge found no answer in the passages that are nearest to this question."}
      </blockquote>
    </li>
  );
});
