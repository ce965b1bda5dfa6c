import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { SavedJudge } from "../../../src/core/contracts/judge.ts";
import { type Observations, type Offer, offerEvaluators } from "../../../src/core/quick/evaluators.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Chip } from "../ui/chip.tsx";
import { Field } from "./form.tsx";
import { Select } from "./input.tsx";
import { Checkbox } from "./toggle.tsx";

export interface OfferChoice {
  /** False until the project's evaluators and judges are known. */
  ready: boolean;
  offers: Offer[];
  chosen: Offer[];
  choose(offer: Offer, on: boolean): void;
  judges: SavedJudge[];
  /** Only if a chosen evaluator asks one. */
  judge: string | undefined;
  setJudge(id: string): void;
}

/** Follows the suggestions as the evidence changes, except where the user has ticked or unticked one. */
export function useOfferChoice(evidence: Pick<Observations, "cases" | "answer">): OfferChoice {
  const { params } = useProject();
  const saved = useApiList("/projects/{project}/evaluators", { params });
  const judgeList = useApiList("/projects/{project}/judges", { params });
  const [ticks, setTicks] = useState(new Map<string, boolean>());
  const [picked, setJudge] = useState<string>();
  const judges = judgeList.data ?? [];
  const hasJudge = judges.length > 0;
  const offers = offerEvaluators({ ...evidence, hasJudge, saved: saved.data ?? [] });
  const chosen = offers.filter(
    ({ id, suggested, needsJudge }) => (ticks.get(id) ?? suggested) && (hasJudge || !needsJudge),
  );
  return {
    ready: !saved.isPending && !judgeList.isPending,
    offers,
    chosen,
    choose: ({ id }, on) => setTicks(new Map(ticks).set(id, on)),
    judges,
    judge: chosen.some(({ needsJudge }) => needsJudge) ? (picked ?? judges[0]?.id) : undefined,
    setJudge,
  };
}

export function EvaluatorOffers({ choice }: { choice: OfferChoice }): ReactNode {
  const { offers, chosen, choose, judges, judge, setJudge } = choice;
  const { params } = useProject();
  const usable = offers.filter(({ needsJudge }) => judges.length > 0 || !needsJudge);
  const unusable = offers.filter((offer) => !usable.includes(offer));
  return (
    <>
      <ul
        aria-label="Evaluators"
        className="relative max-h-[30rem] shrink-0 divide-y overflow-y-auto rounded-lg border"
      >
        {usable.map((offer) => (
          <li key={offer.id} className="flex items-start justify-between gap-2 px-3 py-2">
            <Checkbox
              label={offer.name}
              hint={offer.description}
              checked={chosen.includes(offer)}
              onChecked={(on) => choose(offer, on)}
            />
            {offer.needsJudge && <Chip>Judge</Chip>}
          </li>
        ))}
      </ul>
      {unusable.length > 0 && (
        <p className="text-faint text-xs">
          A judge model can also score {unusable.map(({ name }) => name).join(", ")}.{" "}
          <Link to="/projects/$project/settings/judges" params={params} target="_blank" className="link">
            Add one in Settings
          </Link>
        </p>
      )}
      {judge && (
        <Field label="Judge" hint="The model that the marked evaluators ask." className="max-w-xs">
          <Select
            value={judge}
            onValue={setJudge}
            options={judges.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Field>
      )}
    </>
  );
}
