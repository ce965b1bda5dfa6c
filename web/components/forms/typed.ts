import { useState } from "react";
import { sameJson } from "../../../src/core/json.ts";

export interface ValueProps<Value> {
  value: Value;
  onValue(value: Value): void;
}

/** Keeps what is typed for as long as it stands for the value, since "0." and "a, " are steps on the way to one. */
export function useTyped<Value, Typed>(
  { value, onValue }: ValueProps<Value>,
  write: (value: Value) => Typed,
  read: (typed: Typed) => Value,
): ValueProps<Typed> {
  const [typed, setTyped] = useState(() => write(value));
  return {
    value: sameJson(read(typed), value) ? typed : write(value),
    onValue(next) {
      setTyped(next);
      onValue(read(next));
    },
  };
}
