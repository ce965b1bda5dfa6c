import { useSyncExternalStore } from "react";

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  useValue(): Value;
}

/** State that plain functions change and a component shows, such as the toasts. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  const get = (): Value => current;
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  function set(value: Value): void {
    current = value;
    for (const listener of listeners) listener();
  }
  return { get, set, useValue: () => useSyncExternalStore(subscribe, get) };
}
