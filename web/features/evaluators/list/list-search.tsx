import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useUrlState } from "../../../app/url-state.ts";
import { SearchInput } from "../../../components/search-input.tsx";
import { EmptyState } from "../../../components/states.tsx";

interface ListSearch {
  input: ReactNode;
  /** Whether each word that was typed is in one of these texts. */
  matches(...texts: (string | null | undefined)[]): boolean;
  noMatch: ReactNode;
}

export function useListSearch(label: string): ListSearch {
  const [{ search }, setState] = useUrlState();
  const words = (search ?? "").toLowerCase().split(/\s+/);
  return {
    input: <SearchInput label={label} value={search} onValue={(typed) => setState({ search: typed })} />,
    matches: (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word)),
    noMatch: (
      <EmptyState icon={SearchX} title="Nothing matches">
        Try fewer or other words.
      </EmptyState>
    ),
  };
}
