import { useNavigate, useSearch } from "@tanstack/react-router";

/** Every search parameter is text. The router's own format would turn a case named `007` into a number. */
export type UrlState = Record<string, string | undefined>;

export function parseUrlState(search: string): UrlState {
  return Object.fromEntries(new URLSearchParams(search));
}

export function formatUrlState(state: UrlState): string {
  const given = Object.entries(state).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

type SetUrlState = (changes: UrlState, options?: { ignoreBlocker?: boolean }) => void;

/** Filters, sort and whatever is open live in the address, so that it can be shared. `undefined` removes a key. */
export function useUrlState(): [UrlState, SetUrlState] {
  const navigate = useNavigate();
  const state = useSearch({ from: "__root__" });
  const setState: SetUrlState = (changes, options) => {
    void navigate({ to: ".", search: (old) => ({ ...old, ...changes }), replace: true, ...options });
  };
  return [state, setState];
}

/** A parameter's value if it is one of `allowed`, since anyone can type an address. */
export function oneOf<Value extends string>(value: string | undefined, allowed: readonly Value[]): Value | undefined {
  return allowed.find((candidate) => candidate === value);
}
