import { useNavigate } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type QuickEval, type QuickEvalProgress, startQuickEval } from "../../../src/client/quick-eval.ts";
import { asText } from "../../../src/core/json.ts";
import { shallowScoringWarning } from "../../../src/core/quick/evaluators.ts";
import { counted } from "../../../src/core/text.ts";
import { useAction } from "../../api/action.ts";
import { api } from "../../api/api.ts";
import { useProject } from "../../app/project.ts";
import { EvaluatorOffers, useOfferChoice } from "../../components/forms/evaluator-offers.tsx";
import { Field, Form } from "../../components/forms/form.tsx";
import { Input } from "../../components/forms/input.tsx";
import { useUnsavedEdits } from "../../components/forms/unsaved-edits.ts";
import { Button, ButtonLink } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Page } from "../../components/ui/page.tsx";
import { useRoleReason } from "../../components/ui/role.ts";
import { AnswerStep, useAnswer } from "./answer-step.tsx";
import { QuestionsStep } from "./questions-step.tsx";
import { RequestStep } from "./request-step.tsx";
import { Step } from "./step.tsx";
import { useQuestions } from "./use-questions.ts";
import { useRequest } from "./use-request.ts";

const NO_ANSWER = { retrieval_context: null, tool_calls: null };

export function QuickEvalPage(): ReactNode {
  const { params } = useProject();
  const navigate = useNavigate();
  const request = useRequest();
  const { tested, fileColumns } = request;
  const answering = useAnswer(tested);
  const asking = useQuestions(tested && asText(tested.sample.input), fileColumns);
  const { reading } = answering;
  const { questions, preview } = asking;
  const scoring = useOfferChoice({ cases: preview?.cases ?? [], answer: reading?.answer ?? NO_ANSWER });
  const [typedName, setName] = useState<string>();
  const name = typedName ?? tested?.name ?? "";
  useUnsavedEdits(request.draft.text.trim() !== "");

  const [progress] = useState<QuickEvalProgress>({});
  const start = useAction((quick: QuickEval) => startQuickEval(api, params.project, quick, progress), {
    inlineError: true,
    onDone: ({ id }) =>
      navigate({ to: "/projects/$project/runs/$run", params: { ...params, run: id }, ignoreBlocker: true }),
  });
  function submit(): void {
    if (!tested || !reading || !questions) return;
    const { connector, sample } = tested;
    start.mutate({
      name,
      connector: { ...connector, response: reading.mapping },
      sample,
      questions,
      documents: new Map([...asking.draft.documents].filter(([named]) => preview?.documents.includes(named))),
      attached: sample.files,
      evaluators: scoring.chosen.map(({ evaluator }) => evaluator),
      judge: scoring.judge,
      variables: sample.variables,
    });
  }

  const missing = [
    (!reading?.answer || answering.isBehind) && "Say where the answer is first.",
    !questions && "Add questions first.",
    preview?.documents.some((named) => !asking.draft.documents.has(named)) === true &&
      "Add the documents that the questions name first.",
    (!scoring.ready || scoring.chosen.length === 0) && "Choose an evaluator first.",
  ].find((reason) => reason !== false);
  const shallow = shallowScoringWarning(scoring.chosen);

  return (
    <Page
      title="Quick eval"
      width="narrow"
      description="From a request that works to scored answers. The connector, dataset and suite that it makes are saved, to run again."
    >
      <RoleNotice />
      <div>
        <Step number={1} title="Paste a request to your AI system" done={tested !== undefined}>
          <RequestStep request={request} />
        </Step>
        <Step number={2} title="Check the answer" reveal={reading !== undefined} done={reading?.answer !== undefined}>
          {tested && <AnswerStep tested={tested} state={answering} />}
        </Step>
        <Step number={3} title="Add questions" done={tested && preview && !asking.problem}>
          {tested && <QuestionsStep state={asking} fileColumns={fileColumns} />}
        </Step>
        <Step number={4} title="Choose evaluators and run">
          {tested && (
            <Form error={start.error} onSubmit={submit}>
              <EvaluatorOffers choice={scoring} />
              {shallow && <Notice>{shallow}</Notice>}
              <div className="flex flex-wrap items-end gap-3">
                <Field label="Save as" name="name" className="grow basis-56">
                  <Input required maxLength={180} value={name} onValue={setName} />
                </Field>
                <Button
                  type="submit"
                  variant="primary"
                  icon={Play}
                  needs="admin"
                  disabledReason={missing}
                  loading={start.isPending}
                >
                  {preview && !asking.problem ? `Run ${counted(preview.case_count, "question")}` : "Run"}
                </Button>
              </div>
            </Form>
          )}
        </Step>
      </div>
    </Page>
  );
}

function RoleNotice(): ReactNode {
  const { params } = useProject();
  const reason = useRoleReason("admin");
  const action = (
    <ButtonLink to="/projects/$project/runs/new" params={params} needs="member">
      Run a saved connector
    </ButtonLink>
  );
  return reason && <Notice action={action}>A quick eval makes a new connector. {reason}</Notice>;
}
