import { Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cx } from "../ui/class-names.ts";

interface FileDropProps {
  label: string;
  /** The formats and the size limit. */
  hint?: ReactNode;
  accept?: string;
  multiple?: boolean;
  /** A click chooses a folder, and gives every file in it. */
  folder?: boolean;
  disabled?: boolean;
  onFiles(files: [File, ...File[]]): void;
  className?: string;
}

export function FileDrop(props: FileDropProps): ReactNode {
  const { label, hint, accept, multiple, folder, disabled, onFiles, className } = props;
  const [over, setOver] = useState(false);

  function take(list: FileList | null): void {
    const [first, ...rest] = list ?? [];
    if (first && !disabled) onFiles(multiple ? [first, ...rest] : [first]);
  }

  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setOver(!disabled);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer.files);
      }}
      className={cx(
        "relative flex flex-col items-center gap-1 rounded-lg border border-line-strong border-dashed px-6 py-8 text-center outline-accent transition-colors has-focus-visible:outline-2",
        disabled ? "cursor-not-allowed text-muted" : "cursor-pointer hover:bg-subtle",
        over && "border-accent bg-accent-soft",
        className,
      )}
    >
      <Upload className="mb-1 size-5 text-muted" />
      <span className="font-medium">{label}</span>
      {hint && <span className="text-faint text-xs">{hint}</span>}
      <input
        type="file"
        className="sr-only"
        {...{ accept, multiple, disabled, webkitdirectory: folder ? "" : undefined }}
        onChange={(event) => {
          take(event.target.files);
          // Lets the same file be chosen again once it has been corrected.
          event.target.value = "";
        }}
      />
    </label>
  );
}
