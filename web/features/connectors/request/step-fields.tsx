import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectorStep } from "../../../../src/core/contracts/connector.ts";
import { HTTP_METHODS } from "../../../../src/core/contracts/constants.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { STEP_PHASES, type StepPhase } from "../../../../src/core/request/steps.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { Button, IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { STEP_NAMES } from "../../../text/steps.ts";
import { ParameterRows } from "./parameter-rows.tsx";
import type { RequestDraft } from "./request-draft.ts";

const METHODS = HTTP_METHODS.map((method) => ({ value: method, label: method }));
const BLANK_STEP: ConnectorStep = { method: "POST", url: "", headers: [], query: [] };

const WORDS: Record<StepPhase, { hint: string; url: string; body: string }> = {
  login: {
    hint: "Once for all cases, and again after a 401. Use its reply as {{login.token}}; cookies are sent back by themselves.",
    url: "https://api.example.com/login",
    body: '{"user": "tests", "password": "…"}',
  },
  open: {
    hint: "Before each case, with the headers above. Use its reply as {{open.id}}.",
    url: "https://api.example.com/threads",
    body: "{}",
  },
  close: {
    hint: "After each case, with the headers above.",
    url: "https://api.example.com/threads/{{open.id}}",
    body: "",
  },
};

export function StepFields({ draft }: { draft: RequestDraft }): ReactNode {
  return STEP_PHASES.map((phase) => <PhaseFields key={phase} {...{ draft, phase }} />);
}

function PhaseFields({ draft, phase }: { draft: RequestDraft; phase: StepPhase }): ReactNode {
  const written = draft.values[phase];
  const steps = [written ?? []].flat();
  // A list stays one, since `{{open[0].id}}` means something else without it.
  const setSteps = (next: ConnectorStep[]): void =>
    draft.change({ [phase]: next.length > 1 || (next.length === 1 && Array.isArray(written)) ? next : next[0] });
  const noun = `${STEP_NAMES[phase].toLowerCase()} step`;
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1 font-medium">{STEP_NAMES[phase]}</legend>
      <p className="-mt-0.5 text-faint text-xs">{WORDS[phase].hint}</p>
      {keyed(steps).map(([position, step]) => (
        <fieldset
          key={position}
          aria-label={`${STEP_NAMES[phase]} step ${position + 1}`}
          className="flex min-w-0 items-start gap-1"
        >
          <OneStep
            {...{ phase, step }}
            place={Array.isArray(written) ? `${phase}[${position}]` : phase}
            change={(changes) => setSteps(steps.with(position, { ...step, ...changes }))}
          />
          <IconButton
            icon={X}
            label={`Remove ${noun} ${position + 1}`}
            needs="admin"
            onClick={() => setSteps(steps.toSpliced(position, 1))}
          />
        </fieldset>
      ))}
      <Button
        size="sm"
        icon={Plus}
        needs="admin"
        disabledReason={steps.length < LIMITS.steps ? undefined : `There can be at most ${LIMITS.steps} of these.`}
        className="self-start"
        onClick={() => setSteps([...steps, { ...BLANK_STEP, method: phase === "close" ? "DELETE" : "POST" }])}
      >
        Add {noun}
      </Button>
    </fieldset>
  );
}

interface OneStepProps {
  phase: StepPhase;
  place: string;
  step: ConnectorStep;
  change(changes: Partial<ConnectorStep>): void;
}

function OneStep({ phase, place, step, change }: OneStepProps): ReactNode {
  return (
    <div className="flex min-w-0 grow flex-col gap-4 rounded-lg border p-3">
      <div className="grid gap-4 sm:grid-cols-[7rem_1fr] sm:gap-2">
        <Field label="Step method" name={`${place}.method`}>
          <Select options={METHODS} value={step.method} onValue={(method) => change({ method })} />
        </Field>
        <Field label="Step URL" name={`${place}.url`}>
          <Input mono required placeholder={WORDS[phase].url} value={step.url} onValue={(url) => change({ url })} />
        </Field>
      </div>
      {step.method !== "GET" && (
        <Field label="Step body" name={`${place}.body`} optional hint="A password or key in it becomes a named secret.">
          <Textarea
            mono
            rows={1}
            placeholder={WORDS[phase].body}
            value={step.body ?? ""}
            onValue={(body) => change({ body: body || undefined })}
          />
        </Field>
      )}
      <ParameterRows
        kind="headers"
        place={place}
        saved={[]}
        value={step.headers}
        onValue={(headers) => change({ headers })}
      />
      {step.query.length > 0 && (
        <ParameterRows
          kind="query"
          place={place}
          saved={[]}
          value={step.query}
          onValue={(query) => change({ query })}
        />
      )}
    </div>
  );
}
