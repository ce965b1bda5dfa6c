import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useUrlState } from "../../app/url-state.ts";
import { SearchInput } from "../forms/search-input.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/states.tsx";

interface ListSearch {
  input: ReactNode;
  /** Whether each word that was typed is in one of these texts. */
  matches(...texts: (string | null | undefined)[]): boolean;
  noMatch: ReactNode;
}

/** For a list that is loaded whole. */
export function useListSearch(label: string): ListSearch {
  const [{ q }, setState] = useUrlState();
  const words = (q ?? "").toLowerCase().split(/\s+/);
  return {
    input: <SearchInput label={label} value={q} onValue={(typed) => setState({ q: typed })} />,
    matches: (...texts) => words.every((word) => texts.join(" ").toLowerCase().includes(word)),
    noMatch: (
      <EmptyState
        icon={SearchX}
        title="Nothing matches"
        action={<Button onClick={() => setState({ q: undefined })}>Clear search</Button>}
      >
        Try fewer or other words.
      </EmptyState>
    ),
  };
}
