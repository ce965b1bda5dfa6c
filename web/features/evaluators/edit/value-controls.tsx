import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Json } from "../../../../src/core/json.ts";
import { Textarea } from "../../../components/forms/input.tsx";
import { Button, IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";

/** Text that is not JSON is handed on as it is, for the check of the definition to refuse. */
export function JsonControl({
  value,
  onValue,
}: {
  value: Json | undefined;
  onValue(value: Json | undefined): void;
}): ReactNode {
  const [text, setText] = useState(typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? ""));
  function type(typed: string): void {
    setText(typed);
    try {
      onValue(typed.trim() === "" ? undefined : JSON.parse(typed));
    } catch {
      onValue(typed);
    }
  }
  return <Textarea mono rows={2} value={text} onValue={type} />;
}

interface ListControlProps {
  label: string;
  items: string[];
  onItems(items: string[]): void;
}

/** A box for each item, since an item may have several lines. */
export function ListControl({ label, items, onItems }: ListControlProps): ReactNode {
  const shown = items.length > 0 ? items : [""];
  const [added, setAdded] = useState<number>();
  function add(): void {
    setAdded(shown.length);
    onItems([...shown, ""]);
  }
  return (
    <div className="flex flex-col gap-1.5">
      {keyed(shown).map(([position, item]) => (
        <div key={position} className="flex gap-1">
          <Textarea
            rows={1}
            // The field's label names the first.
            {...(position > 0 && { id: undefined, "aria-label": `${label} ${position + 1}` })}
            autoFocus={position === added}
            value={item}
            onValue={(text) => onItems(shown.with(position, text))}
          />
          {shown.length > 1 && (
            <IconButton
              icon={X}
              label={`Remove item ${position + 1}`}
              onClick={() => onItems(shown.toSpliced(position, 1))}
            />
          )}
        </div>
      ))}
      <Button size="sm" variant="ghost" icon={Plus} className="w-fit" onClick={add}>
        Add another
      </Button>
    </div>
  );
}
