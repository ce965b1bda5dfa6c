import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { SAFETY_TAG } from "../../../../src/core/datasets/safety-cases.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useUrlState } from "../../../app/url-state.ts";
import { Button } from "../../../components/ui/button.tsx";
import { DATASET, type DatasetView } from "../dataset-view.ts";
import { announce } from "../edit.ts";

export function AddSafetyCases({ view: { params, contents, readOnlyReason } }: { view: DatasetView }): ReactNode {
  const [, setUrl] = useUrlState();
  const add = useAction(async () => announce(await api.post(`${DATASET}/safety-cases`, { params, body: {} })), {
    onDone: () => setUrl({ tag: SAFETY_TAG, q: undefined }),
  });
  if (Object.hasOwn(contents.tags, SAFETY_TAG)) return null;
  return (
    <Button
      icon={ShieldCheck}
      tooltip="Prompt injection, leaks and off-topic requests, with their checks. They are model-labelled."
      disabledReason={readOnlyReason}
      loading={add.isPending}
      onClick={() => add.mutate()}
    >
      Add safety cases
    </Button>
  );
}
