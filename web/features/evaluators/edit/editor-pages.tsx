import { useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Evaluator, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import { useApi, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { type UrlState, useUrlState } from "../../../app/url-state.ts";
import { Loaded } from "../../../components/states.tsx";
import { EVALUATOR } from "../evaluator-menu.tsx";
import { METRICS, suggestId } from "./draft.ts";
import { Editor } from "./editor.tsx";

export function NewEvaluatorPage(): ReactNode {
  const { params } = useProject();
  const [{ type, copy }] = useUrlState();
  const others = useApiList("/projects/{project}/evaluators", { params });
  return (
    <Loaded query={others}>
      {(saved) => (
        <Editor key={`${type} ${copy}`} initial={startingPoint({ type, copy }, saved)} takenIds={idsOf(saved)} />
      )}
    </Loaded>
  );
}

export function SavedEvaluatorPage(): ReactNode {
  const params = useParams({ from: "/projects/$project/evaluators/saved/$evaluator" });
  return (
    <Loaded query={useApi(EVALUATOR, { params })}>
      {(saved) => <Editor key={saved.id} initial={saved.definition} saved={saved} takenIds={[]} />}
    </Loaded>
  );
}

function idsOf(saved: Evaluator[]): string[] {
  return saved.map(({ id }) => id);
}

function startingPoint({ type, copy }: UrlState, saved: Evaluator[]): EvaluatorDefinition {
  const original = saved.find(({ id }) => id === copy);
  if (original) {
    const name = `${original.name.slice(0, 190)} copy`;
    return { ...original.definition, name, id: suggestId(name, idsOf(saved)) };
  }
  const metric = METRICS.find((entry) => entry.type === type);
  if (!metric || metric.category === "custom") return { id: "", type: metric?.type ?? "regex" };
  return { id: suggestId(metric.name, idsOf(saved)), name: metric.name, type: metric.type };
}
