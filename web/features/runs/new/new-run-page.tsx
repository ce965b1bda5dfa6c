import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useProject } from "../../../app/project.ts";
import { type UrlState, useUrlState } from "../../../app/url-state.ts";
import { Page } from "../../../components/ui/page.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { type Choices, useChoices } from "./choices.ts";
import { draftOf, findSaved, type SuiteDraft } from "./draft.ts";
import { RunForm } from "./run-form.tsx";

/** Starts from what the address names, or from the only choice there is. */
function newDraft({ connectors, datasets }: Choices, url: UrlState): SuiteDraft {
  const only = <Item,>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);
  const active = connectors.filter(({ active }) => active);
  const connector = findSaved(active, url.connector) ?? only(active);
  const dataset = findSaved(datasets, url.dataset) ?? only(datasets.filter(({ case_count }) => case_count > 0));
  return { name: "", connector: connector?.id ?? "", dataset: { id: dataset?.id ?? "" }, evaluators: [] };
}

export function NewRunPage(): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const parent = (
    <Link to="/projects/$project/runs" params={params} activeOptions={{ exact: true }}>
      Runs
    </Link>
  );
  return (
    <Page title="New run" parent={parent}>
      <Loaded query={useChoices()}>
        {(choices) => {
          const saved = findSaved(choices.suites, url.suite);
          const initial = saved ? draftOf(saved) : newDraft(choices, url);
          return <RunForm key={saved?.id} choices={choices} savedId={saved?.id} initial={initial} />;
        }}
      </Loaded>
    </Page>
  );
}
