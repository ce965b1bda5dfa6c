import type { ReactNode } from "react";
import { useUrlState } from "../../app/url-state.ts";
import { FilterBar, NoMatch } from "./filters.tsx";

interface ListSearch {
  input: ReactNode;
  /** Whether each word that was typed is in one of these texts. */
  matches(...texts: (string | null | undefined)[]): boolean;
  noMatch: ReactNode;
}

/** For a list that is loaded whole. */
export function useListSearch(label: string): ListSearch {
  const [{ q }] = useUrlState();
  const words = (q ?? "").toLowerCase().split(/\s+/);
  return {
    input: <FilterBar search={label} />,
    matches: (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word)),
    noMatch: <NoMatch title="Nothing matches" names={["q"]} />,
  };
}
