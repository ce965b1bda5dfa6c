import { Scale } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { DEFAULT_UNANSWERABLE_SHARE } from "../../../src/core/contracts/constants.ts";
import type { Drafting, SourceDocument } from "../../../src/core/contracts/drafting.ts";
import type { SavedJudge } from "../../../src/core/contracts/judge.ts";
import { describeForecast, planDrafting } from "../../../src/core/drafting/plan.ts";
import { messageOf } from "../../../src/core/errors.ts";
import { LIMITS } from "../../../src/core/limits.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { Field, Form } from "../../components/forms/form.tsx";
import { Select } from "../../components/forms/input.tsx";
import { NumberInput } from "../../components/forms/number-input.tsx";
import { Button, ButtonLink } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Card } from "../../components/ui/page.tsx";
import { useSettled } from "../../components/ui/settled.ts";
import { EmptyState } from "../../components/ui/states.tsx";
import { DocumentPicker } from "./document-picker.tsx";

const PAUSE_MS = 250;

interface DraftingFormProps {
  judges: SavedJudge[];
  onStarted(drafting: Drafting): unknown;
}

export function DraftingForm({ judges, onStarted }: DraftingFormProps): ReactNode {
  const { params } = useProject();
  const [documents, setDocuments] = useState<SourceDocument[]>([]);
  const [count = 0, setCount] = useState<number | undefined>(20);
  const [share = 0, setShare] = useState<number | undefined>(DEFAULT_UNANSWERABLE_SHARE);
  const [judge, setJudge] = useState(judges[0]?.id ?? "");
  const source = useMemo(() => ({ documents, count, unanswerable_share: share }), [documents, count, share]);
  // One key for one request, so that asking twice starts one drafting.
  const request = useMemo(
    () => ({
      body: { ...source, judge },
      headers: { "idempotency-key": crypto.getRandomValues(new Uint32Array(4)).join("-") },
    }),
    [source, judge],
  );
  const start = useAction(() => api.post("/projects/{project}/draftings", { params, ...request }), {
    inlineError: true,
    onDone: onStarted,
  });
  const settled = { count: useSettled(count, PAUSE_MS), share: useSettled(share, PAUSE_MS) };

  if (judges.length === 0) return <NoJudge />;
  return (
    <Form error={start.error} onSubmit={() => start.mutate()}>
      <DocumentPicker documents={documents} onDocuments={setDocuments} />
      <div className="grid gap-4 sm:grid-cols-3">
        <Field label="Cases" name="count" hint="Spread over all the documents.">
          <NumberInput required min={1} max={LIMITS.drafts} value={count} onValue={setCount} />
        </Field>
        <Field label="Unanswerable, %" name="unanswerable_share" hint="These catch made-up answers.">
          <NumberInput required percent value={share} onValue={setShare} />
        </Field>
        <Field label="Judge" name="judge" hint="It is sent the documents' text.">
          <Select
            value={judge}
            onValue={setJudge}
            options={judges.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Field>
      </div>
      <Cost documents={documents} {...settled} />
      <Button
        type="submit"
        variant="primary"
        className="self-start"
        needs="member"
        loading={start.isPending}
        disabledReason={documents.length === 0 ? "Add a document first." : undefined}
      >
        Draft cases
      </Button>
    </Form>
  );
}

/** Worked out here by the server's own code, so that no text is sent before the user starts. */
function Cost({ documents, count, share }: { documents: SourceDocument[]; count: number; share: number }): ReactNode {
  return useMemo(() => {
    const isValid = Number.isInteger(count) && count >= 1 && count <= LIMITS.drafts && share >= 0 && share <= 1;
    if (documents.length === 0 || !isValid) return null;
    try {
      const { forecast } = planDrafting({ documents, count, unanswerable_share: share });
      return (
        <>
          <Notice>{describeForecast(forecast)}</Notice>
          {forecast.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
        </>
      );
    } catch (error) {
      return <Notice tone="warn">{messageOf(error)}</Notice>;
    }
  }, [documents, count, share]);
}

function NoJudge(): ReactNode {
  const { params } = useProject();
  const add = (
    <ButtonLink variant="primary" needs="admin" to="/projects/$project/settings/judges" params={params}>
      Add a judge
    </ButtonLink>
  );
  return (
    <Card>
      <EmptyState icon={Scale} title="Drafting needs a judge" action={add}>
        A judge is a model of your choice. Add one in the settings, then come back with your documents.
      </EmptyState>
    </Card>
  );
}
