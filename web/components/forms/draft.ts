import { useState } from "react";

export interface Draft<Values> {
  values: Values;
  dirty: boolean;
  change(changes: Partial<Values>): void;
  /** The props that tie a control to one of the values. */
  bind<Key extends keyof Values>(key: Key): { value: Values[Key]; onValue(value: Values[Key]): void };
  reset(): void;
}

/** A form's values: what was edited, laid over what is saved. */
export function useDraft<Values extends object>(saved: Values): Draft<Values> {
  const [edits, setEdits] = useState<Partial<Values>>({});
  const values = { ...saved, ...edits };
  const change = (changes: Partial<Values>): void => setEdits((earlier) => ({ ...earlier, ...changes }));
  return {
    values,
    dirty: JSON.stringify(values) !== JSON.stringify(saved),
    change,
    bind: (key) => ({ value: values[key], onValue: (value) => setEdits((earlier) => ({ ...earlier, [key]: value })) }),
    reset: () => setEdits({}),
  };
}
