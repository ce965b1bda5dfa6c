import { ListTree } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Inspection } from "../../../../src/core/contracts/connector-test.ts";
import { ResponseTree } from "../../../components/calls/response-tree.tsx";
import { Switch } from "../../../components/forms/toggle.tsx";
import { CodeBlock } from "../../../components/ui/blocks.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { EmptyState } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import type { ShownResponse } from "./shown-response.ts";

const OUTDATED = {
  failure: "The last test failed, so this is not what the endpoint returns now.",
  edit: "The request has been edited since, so the endpoint may now return something else.",
};

interface ResponsePanelProps {
  response: ShownResponse | undefined;
  /** It came from a test that was run in this sheet. */
  isFresh: boolean;
  inspection: Inspection | undefined;
  /** The field that a click fills, for those who may edit it. */
  target: { label: string; path: string; wantsList: boolean; onPick(path: string): void } | undefined;
}

export function ResponsePanel({ response, isFresh, inspection, target }: ResponsePanelProps): ReactNode {
  const [raw, setRaw] = useState(false);
  if (!response) {
    return (
      <EmptyState icon={ListTree} title="No response yet" className="rounded-lg border border-dashed py-10">
        Run a test that passes, then click the answer in its response.
      </EmptyState>
    );
  }
  const { body, outdatedBy, tested_at } = response;
  const age = (
    <>
      From an earlier test, <Time at={tested_at} />.
    </>
  );
  const showsTree = !raw && inspection && !inspection.error;
  return (
    <Section
      title="Response"
      description={!isFresh && !outdatedBy && age}
      actions={<Switch label="Show raw body" checked={raw} onChecked={setRaw} />}
      className="border-t pt-4"
    >
      {outdatedBy && (
        <Notice tone="warn">
          {age} {OUTDATED[outdatedBy]}
        </Notice>
      )}
      {inspection?.error && (
        <Notice tone="warn" title="The chosen format cannot read this response">
          {inspection.error.message}
        </Notice>
      )}
      {showsTree && target && (
        <p className="text-muted">
          Click a value to fill <span className="font-medium text-ink">{target.label}</span>.
        </p>
      )}
      {showsTree && (
        <ResponseTree
          value={inspection.document}
          picked={target?.path}
          onPick={target?.onPick}
          wantsList={target?.wantsList}
        />
      )}
      {(raw || inspection?.error) && <CodeBlock label="Raw body" text={body} className="max-h-112" />}
    </Section>
  );
}
