import type { ReactNode } from "react";
import type { Monitor, MonitorSettings } from "../../../../src/core/contracts/monitor.ts";
import { MONITOR_DEFAULTS } from "../../../../src/core/contracts/monitor-defaults.ts";
import { type Offer, offerEvaluators } from "../../../../src/core/quick/evaluators.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { type Draft, useDraft } from "../../../components/forms/draft.ts";
import { EvaluatorOffers, type OfferChoice } from "../../../components/forms/evaluator-offers.tsx";
import { Field } from "../../../components/forms/form.tsx";
import { Input } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { OptionalInput } from "../../../components/forms/text-inputs.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { FormSheet } from "../../settings/parts/forms.tsx";
import { LABELS } from "../list/trace-filter.ts";

const MONITORS = "/projects/{project}/monitors";
const FILTERED = ["service", "environment", "name", "model"] as const;

type Reference = MonitorSettings["evaluators"][number];
type Values = Pick<Monitor, "name" | "filter" | "judge"> & { evaluators: string[] } & Record<
    "sample_rate" | "daily_judge_calls" | "settle_seconds" | "silence_minutes",
    number | undefined
  >;

interface MonitorSheetProps {
  monitor: Monitor | null;
  onSaved(monitor: Monitor): unknown;
  onClose(): void;
}

function valuesOf(monitor: Monitor | null): Values {
  const { name, filter, evaluators, judge, sample_rate, daily_judge_calls, settle_seconds, silence_minutes } =
    monitor ?? { ...MONITOR_DEFAULTS, name: "", evaluators: [] };
  const limits = { sample_rate, daily_judge_calls, settle_seconds, silence_minutes: silence_minutes ?? undefined };
  return { name, filter, evaluators: evaluators.map(idOf), judge, ...limits };
}

export function MonitorSheet({ monitor, onSaved, onClose }: MonitorSheetProps): ReactNode {
  const { params } = useProject();
  const draft = useDraft(valuesOf(monitor), monitor?.etag);
  const { values, bind, dirty } = draft;
  const choice = useEvaluatorChoice(draft, monitor?.evaluators ?? []);
  const action = useAction(save, { success: "Monitor saved", inlineError: true, onDone: onSaved });

  async function save(): Promise<Monitor> {
    if (values.evaluators.length === 0) throw new Error("Choose at least one evaluator.");
    const kept = (id: string): Reference | undefined => monitor?.evaluators.find((each) => idOf(each) === id);
    const evaluators = choice.chosen.map(({ id, evaluator }) => kept(id) ?? evaluator);
    const body = {
      ...values,
      evaluators,
      judge: choice.judge ?? null,
      silence_minutes: values.silence_minutes ?? null,
    };
    if (!monitor) return api.post(MONITORS, { params, body });
    const own = { ...params, monitor: monitor.id };
    return draft.save((headers) => api.patch(`${MONITORS}/{monitor}`, { params: own, body, headers }));
  }

  return (
    <FormSheet title={monitor?.name ?? "New monitor"} submit="Save monitor" {...{ action, dirty, onClose }}>
      <Field label="Name" name="name">
        <Input required autoFocus={!monitor} maxLength={200} placeholder="Support answers" {...bind("name")} />
      </Field>
      <Part title="Evaluators. A trace passes when none of its scores fails.">
        <EvaluatorOffers choice={choice} />
      </Part>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Share to score, %" name="sample_rate">
          <NumberInput percent required min={0} max={100} {...bind("sample_rate")} />
        </Field>
        {choice.judge && (
          <Field label="Judge calls a day" name="daily_judge_calls" hint="Past this, traces go unscored.">
            <NumberInput required min={0} {...bind("daily_judge_calls")} />
          </Field>
        )}
        <Field label="Alert after silence, minutes" name="silence_minutes" hint="Leave it empty for no such alert.">
          <NumberInput min={0} placeholder="Never" {...bind("silence_minutes")} />
        </Field>
        <Field label="Wait for late spans, seconds" name="settle_seconds">
          <NumberInput required min={1} {...bind("settle_seconds")} />
        </Field>
      </div>
      <Disclosure summary="Only some traces" defaultOpen={Object.keys(monitor?.filter ?? {}).length > 0}>
        <div className="grid gap-4 sm:grid-cols-2">
          {FILTERED.map((key) => (
            <Field key={key} label={key === "name" ? "Trace name" : LABELS[key]} name={`filter.${key}`} optional>
              <OptionalInput maxLength={200} {...bind(`filter.${key}`)} />
            </Field>
          ))}
          <Field label="Input or answer contains" name="filter.search" optional>
            <OptionalInput maxLength={200} {...bind("filter.search")} />
          </Field>
        </div>
      </Disclosure>
    </FormSheet>
  );
}

const idOf = (reference: Reference): string => (typeof reference === "string" ? reference : reference.id);

/** What can score an answer that has no expected one, and whatever else the monitor was given through the API. */
function useEvaluatorChoice({ values, change }: Draft<Values>, initial: Reference[]): OfferChoice {
  const { params } = useProject();
  const saved = useApiList("/projects/{project}/evaluators", { params }).data;
  const judges = useApiList("/projects/{project}/judges", { params }).data;
  const answer = { retrieval_context: [], tool_calls: null };
  const usual = offerEvaluators({ cases: [], answer, hasJudge: Boolean(judges?.length), saved: saved ?? [] });
  const own = initial
    .filter((reference) => !usual.some(({ id }) => id === idOf(reference)))
    .map((evaluator): Offer => {
      const name = typeof evaluator === "string" ? evaluator : (evaluator.name ?? evaluator.id);
      const needsJudge = values.judge !== null;
      return {
        id: idOf(evaluator),
        name,
        description: "Set in this monitor.",
        evaluator,
        needsJudge,
        suggested: false,
      };
    });
  const offers = [...own, ...usual];
  const chosen = offers.filter(({ id }) => values.evaluators.includes(id));
  return {
    ready: Boolean(saved && judges),
    offers,
    chosen,
    choose({ id }, on) {
      const others = values.evaluators.filter((other) => other !== id);
      change({ evaluators: on ? [...others, id] : others });
    },
    judges: judges ?? [],
    judge: chosen.some(({ needsJudge }) => needsJudge) ? (values.judge ?? judges?.[0]?.id) : undefined,
    setJudge: (judge) => change({ judge }),
  };
}
