import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatCount } from "../../../../src/core/text.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { toast } from "../../../components/overlays/toast.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { Section } from "../../../components/ui/page.tsx";

const MOST_LISTED = 50;

const baseName = (path: string): string => (path.split(/[\\/]/).at(-1) ?? "").normalize("NFC").toLowerCase();

interface NamedDocumentsProps {
  /** As the file's cells have them, perhaps with folders. */
  names: string[];
  attached: ReadonlyMap<string, File>;
  onAttached(attached: ReadonlyMap<string, File>): void;
}

/** Pairs the documents that a file's cells name with files on the user's computer. */
export function NamedDocuments({ names, attached, onAttached }: NamedDocumentsProps): ReactNode {
  function attachByName(files: File[]): void {
    const byBaseName = Map.groupBy(names, baseName);
    const next = new Map(attached);
    const unmatched = files.filter((file) => {
      // A browser does not tell a file's folder, so names that differ only in that are chosen one by one.
      const [name, ...alike] = byBaseName.get(baseName(file.name)) ?? [];
      if (name === undefined || alike.length > 0) return true;
      next.set(name, file);
      return false;
    });
    onAttached(next);
    const more = unmatched.length > 1 ? ` and ${unmatched.length - 1} more` : "";
    if (unmatched[0])
      toast(`No single name fits ${unmatched[0].name}${more}. Use Choose beside the right one.`, "fail");
  }

  const listed = names.toSorted((one, other) => Number(attached.has(one)) - Number(attached.has(other)));
  return (
    <Section
      title="Documents"
      description={`The file names ${counted(names.length, "document")}. You have added ${formatCount(attached.size)}.`}
    >
      <FileDrop label="Drop the documents, or choose them" multiple onFiles={attachByName} className="py-4" />
      <ul aria-label="Documents" className="divide-y rounded-lg border">
        {listed.slice(0, MOST_LISTED).map((name) => (
          <li key={name} className="flex h-9 items-center gap-3 px-4">
            <span className="mr-auto truncate">{name}</span>
            {attached.has(name) && (
              <Chip tone="pass" icon={Check}>
                Added
              </Chip>
            )}
            <label className="link relative cursor-pointer text-xs outline-accent has-focus-visible:outline-2">
              Choose
              <input
                type="file"
                aria-label={`Choose ${name}`}
                className="sr-only"
                onChange={({ target }) => target.files?.[0] && onAttached(new Map(attached).set(name, target.files[0]))}
              />
            </label>
          </li>
        ))}
        {listed.length > MOST_LISTED && (
          <li className="px-4 py-2 text-muted">and {formatCount(listed.length - MOST_LISTED)} more</li>
        )}
      </ul>
    </Section>
  );
}
