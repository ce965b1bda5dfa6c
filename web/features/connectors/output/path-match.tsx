import { Check, CircleAlert, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import type { Inspection, Suggestion } from "../../../../src/core/contracts/connector-test.ts";
import { asText } from "../../../../src/core/json.ts";
import { Tooltip } from "../../../components/overlays/tooltip.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { useRoleReason } from "../../../components/ui/role.ts";

const SHOWN_CHARACTERS = 400;

/** What one path finds in the response on screen. `field` is a standard field, or `custom.NAME`. */
export function PathMatch({ field, inspection }: { field: string; inspection: Inspection | undefined }): ReactNode {
  const match = inspection?.matches.find((found) => found.field === field);
  if (!match || match.error) return null;
  const prefix = `${field}: `;
  const warning = inspection?.warnings.find((text) => text.startsWith(prefix))?.slice(prefix.length);
  const text = asText(match.value);
  return (
    <div role="status" aria-label={`Match for ${field}`} className="flex w-full min-w-0 flex-col gap-1 text-xs">
      {match.matched ? (
        <p className="flex gap-1.5 rounded-md bg-pass-soft px-2 py-1.5">
          <Check role="img" aria-label="Match" className="mt-px size-3.5 text-pass" />
          <span dir="auto" className="wrap-anywhere line-clamp-3">
            {text === "" ? <i>Empty text</i> : text.slice(0, SHOWN_CHARACTERS)}
          </span>
        </p>
      ) : (
        <Chip tone="warn" icon={SearchX} className="self-start">
          No match
        </Chip>
      )}
      {match.matched && warning && (
        <p className="wrap-anywhere flex gap-1.5 px-2 text-warn">
          <CircleAlert className="mt-px size-3.5" />
          {warning}
        </p>
      )}
    </div>
  );
}

interface SuggestionsProps {
  suggestions: Suggestion[];
  onPick(path: string): void;
}

export function Suggestions({ suggestions, onPick }: SuggestionsProps): ReactNode {
  if (useRoleReason("admin") || suggestions.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-1.5 text-xs">
      <span className="text-faint">Suggested from this response</span>
      {suggestions.map(({ path, preview }) => (
        <Tooltip key={path} content={preview}>
          <button
            type="button"
            onClick={() => onPick(path)}
            className="h-6 max-w-full truncate rounded-md bg-accent-soft px-2 font-mono text-accent-ink hover:brightness-95"
          >
            {path}
          </button>
        </Tooltip>
      ))}
    </div>
  );
}
