import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../../components/button.tsx";
import { Input } from "../../../components/input.tsx";
import { keyed } from "../../../components/keyed.ts";

export type Pair = [name: string, value: string];

/** Rows without a name are left out. */
export function recordOf(pairs: Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.map(([name, value]) => [name.trim(), value]).filter(([name]) => name));
}

interface PairsFieldProps {
  noun: "Label" | "Variable";
  hint: string;
  value: Pair[];
  onValue(pairs: Pair[]): void;
}

export function PairsField({ noun, hint, value: pairs, onValue }: PairsFieldProps): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="font-medium">{noun}s</legend>
      <p className="text-faint text-xs">{hint}</p>
      {keyed(pairs).map(([position, [name, value]]) => {
        const row = `${noun} ${position + 1}`;
        const set = (pair: Pair): void => onValue(pairs.with(position, pair));
        return (
          <div key={position} className="flex gap-2">
            <Input
              mono
              aria-label={`${row} name`}
              placeholder="name"
              autoFocus={name === ""}
              required={value !== ""}
              value={name}
              onValue={(typed) => set([typed, value])}
            />
            <Input
              mono
              aria-label={`${row} value`}
              placeholder="value"
              value={value}
              onValue={(typed) => set([name, typed])}
            />
            <IconButton
              icon={X}
              label={`Remove ${row.toLowerCase()}`}
              onClick={() => onValue(pairs.toSpliced(position, 1))}
            />
          </div>
        );
      })}
      <Button size="sm" icon={Plus} needs="admin" className="self-start" onClick={() => onValue([...pairs, ["", ""]])}>
        Add {noun.toLowerCase()}
      </Button>
    </fieldset>
  );
}
