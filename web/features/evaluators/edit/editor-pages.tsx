import { useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { CatalogEntry, Evaluator, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import { useApi, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Loaded } from "../../../components/ui/states.tsx";
import { definedIn } from "../defined-in.ts";
import { EVALUATOR } from "../evaluator-menu.tsx";
import { suggestId } from "./draft.ts";
import { Editor } from "./editor.tsx";

export function NewEvaluatorPage(): ReactNode {
  const { params } = useProject();
  const [{ type, copy, suite }] = useUrlState();
  const others = useApiList("/projects/{project}/evaluators", { params });
  const catalog = useApiList("/metrics", {});

  function editor(saved: Evaluator[], originals: EvaluatorDefinition[]): ReactNode {
    const takenIds = saved.map(({ id }) => id);
    const original = originals.find(({ id }) => id === copy);
    return (
      <Loaded query={catalog}>
        {(metrics) => (
          <Editor
            key={`${type} ${copy} ${suite}`}
            initial={original ? copyOf(original, takenIds) : blank(metrics, type, takenIds)}
            {...{ takenIds, metrics }}
          />
        )}
      </Loaded>
    );
  }

  return (
    <Loaded query={others}>
      {(saved) =>
        suite ? (
          <FromSuite suite={suite}>{(definitions) => editor(saved, definitions)}</FromSuite>
        ) : (
          editor(
            saved,
            saved.map(({ definition }) => definition),
          )
        )
      }
    </Loaded>
  );
}

function FromSuite(props: { suite: string; children(definitions: EvaluatorDefinition[]): ReactNode }): ReactNode {
  const params = { ...useProject().params, suite: props.suite };
  const suite = useApi("/projects/{project}/suites/{suite}", { params });
  return <Loaded query={suite}>{(loaded) => props.children(definedIn(loaded))}</Loaded>;
}

export function SavedEvaluatorPage(): ReactNode {
  const params = useParams({ from: "/projects/$project/evaluators/saved/$evaluator" });
  const catalog = useApiList("/metrics", {});
  return (
    <Loaded query={useApi(EVALUATOR, { params })}>
      {(saved) => (
        <Loaded query={catalog}>
          {(metrics) => <Editor key={saved.id} initial={saved.definition} {...{ saved, metrics }} takenIds={[]} />}
        </Loaded>
      )}
    </Loaded>
  );
}

function copyOf(original: EvaluatorDefinition, takenIds: string[]): EvaluatorDefinition {
  if (!takenIds.includes(original.id)) return original;
  const name = `${(original.name ?? original.id).slice(0, 190)} copy`;
  return { ...original, name, id: suggestId(name, takenIds) };
}

function blank(metrics: CatalogEntry[], type: string | undefined, takenIds: string[]): EvaluatorDefinition {
  const metric = metrics.find((entry) => entry.type === type);
  if (!metric || metric.category === "custom") return { id: "", type: metric?.type ?? "regex" };
  return { id: suggestId(metric.name, takenIds), name: metric.name, type: metric.type };
}
