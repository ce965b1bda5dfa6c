import { ListPlus, PenLine } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { Draft, Drafting } from "../../../src/core/contracts/drafting.ts";
import { isActive } from "../../../src/core/contracts/run-status.ts";
import { counted } from "../../../src/core/text.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { oneOf, useUrlState } from "../../app/url-state.ts";
import { AddCasesDialog } from "../../components/datasets/add-cases-dialog.tsx";
import { Segmented } from "../../components/forms/segmented.tsx";
import { Checkbox } from "../../components/forms/toggle.tsx";
import { useUnsavedEdits } from "../../components/forms/unsaved-edits.ts";
import { Button } from "../../components/ui/button.tsx";
import { EmptyState } from "../../components/ui/states.tsx";
import { type Choice, DraftCard } from "./draft-card.tsx";

const FILTERS = {
  all: { label: "All", shows: () => true },
  open: { label: "Not accepted", shows: (draft: Draft) => draft.accepted_into === null },
  unanswerable: { label: "Unanswerable", shows: (draft: Draft) => draft.quote === null },
};
const FILTER_NAMES = Object.keys(FILTERS) as (keyof typeof FILTERS)[];

export function DraftReview({ drafting, drafts }: { drafting: Drafting; drafts: Draft[] }): ReactNode {
  const params = { ...useProject().params, drafting: drafting.id };
  const [url, setUrl] = useUrlState();
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const [adding, setAdding] = useState(false);
  const change = useCallback((id: string, changes: Choice): void => {
    setChoices((earlier) => ({ ...earlier, [id]: { ...earlier[id], ...changes } }));
  }, []);
  const open = drafts.filter(FILTERS.open.shows);
  useUnsavedEdits(
    open.some(({ id }) => (choices[id]?.input ?? choices[id]?.expected_output) !== undefined),
    [],
  );

  const filter = oneOf(url.show, FILTER_NAMES) ?? "all";
  const shown = drafts.filter(FILTERS[filter].shows);
  const choosable = shown.filter(FILTERS.open.shows);
  const chosen = open.filter(({ id }) => choices[id]?.chosen);
  const accepted = chosen.map(({ id }) => ({
    id,
    input: choices[id]?.input,
    expected_output: choices[id]?.expected_output,
  }));
  const hasBlank = accepted.some(
    ({ input, expected_output }) => input?.trim() === "" || expected_output?.trim() === "",
  );

  if (drafts.length === 0) {
    return (
      <EmptyState icon={PenLine} title={isActive(drafting.status) ? "The first drafts are on their way" : "No drafts"}>
        {isActive(drafting.status)
          ? "You can leave this page. Drafting goes on."
          : "See above why. If the drafts failed their checks, try again with a stronger judge."}
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      <div className="sticky top-0 z-10 -my-2 flex flex-wrap items-center gap-x-4 gap-y-2 bg-surface py-2">
        <Segmented
          label="Show"
          value={filter}
          options={FILTER_NAMES.map((value) => ({ value, label: FILTERS[value].label }))}
          onValue={(show) => setUrl({ show: show === "all" ? undefined : show })}
        />
        <Checkbox
          label="Choose all"
          checked={choosable.length > 0 && choosable.every(({ id }) => choices[id]?.chosen)}
          onChecked={(checked) => {
            for (const { id } of choosable) change(id, { chosen: checked });
          }}
        />
        <Button
          variant="primary"
          icon={ListPlus}
          className="ml-auto"
          needs="member"
          disabledReason={reasonNotToAccept(chosen.length, hasBlank)}
          onClick={() => setAdding(true)}
        >
          {chosen.length > 0 ? `Accept ${counted(chosen.length, "draft")}` : "Accept drafts"}
        </Button>
      </div>
      <ul aria-label="Drafts" className="flex flex-col gap-3">
        {shown.map((draft) => (
          <DraftCard key={draft.id} draft={draft} choice={choices[draft.id]} onChange={change} />
        ))}
      </ul>
      {shown.length === 0 && <p className="py-8 text-center text-muted">No draft matches this filter.</p>}
      {adding && (
        <AddCasesDialog
          submit={`Add ${counted(chosen.length, "case")}`}
          description="They are tagged model-labelled, and keep their source and quote."
          add={(dataset) =>
            api.post("/projects/{project}/draftings/{drafting}/accept", { params, body: { dataset, drafts: accepted } })
          }
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  );
}

function reasonNotToAccept(chosen: number, hasBlank: boolean): string | undefined {
  if (chosen === 0) return "Tick the drafts that are right.";
  return hasBlank ? "A chosen draft has an empty question or answer." : undefined;
}
