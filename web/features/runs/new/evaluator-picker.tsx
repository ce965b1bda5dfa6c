import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { CatalogEntry, Need } from "../../../../src/core/contracts/evaluator.ts";
import type { RunForecast } from "../../../../src/core/contracts/run.ts";
import { CONTAINS_EXPECTED } from "../../../../src/core/quick/evaluators.ts";
import { formatCount } from "../../../../src/core/text.ts";
import { useProject } from "../../../app/project.ts";
import { Field, Place } from "../../../components/forms/form.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { type EvaluatorChoice, findSaved, idOf, type SuiteFieldsProps } from "./draft.ts";
import { SavedSelect } from "./saved-select.tsx";
import { suppliedBy } from "./supplied.ts";

interface Offer {
  id: string;
  choice: EvaluatorChoice;
  name: string;
  hint: string | undefined;
  needsJudge: boolean;
  needs?: Need[];
}

/** Each of their settings is optional, but one of them must be given. */
const NEED_A_SETTING = ["contains", "length", "g_eval"];

const CONTAINS: Offer = {
  id: CONTAINS_EXPECTED.id,
  choice: CONTAINS_EXPECTED.evaluator,
  name: CONTAINS_EXPECTED.name,
  hint: CONTAINS_EXPECTED.description,
  needsJudge: false,
  needs: ["expected_output"],
};

function worksAsItIs({ type, definition_fields, config_fields }: CatalogEntry): boolean {
  const required = definition_fields.length > 0 || config_fields.some((field) => field.required);
  return !required && !NEED_A_SETTING.includes(type);
}

/** The project's and the suite's own evaluators, then the built-in metrics that need no settings. */
function offersOf({ choices, initial }: SuiteFieldsProps): { own: Offer[]; builtIn: Offer[] } {
  const metricOf = (type: string): CatalogEntry | undefined => choices.metrics.find((metric) => metric.type === type);
  const saved = choices.evaluators.map(({ id, name, type, definition, needs_judge }) => {
    const hint = definition.description || metricOf(type)?.description;
    return { id, choice: id, name, hint, needsJudge: needs_judge };
  });
  const inSuite = initial.evaluators.map((choice): Offer => {
    if (typeof choice === "string") {
      const deleted = { id: choice, name: choice, hint: "Deleted. Untick it to run the suite.", needsJudge: false };
      return { ...(findSaved(saved, choice) ?? deleted), choice };
    }
    const metric = metricOf(choice.type);
    const needsJudge = Boolean(metric?.judge || choice.uses_pass2);
    const name = choice.name ?? (choice.id === choice.type ? metric?.name : undefined) ?? choice.id;
    return { id: choice.id, choice, name, hint: choice.description || metric?.description, needsJudge };
  });
  const own = [...inSuite, ...saved.filter(({ id }) => !inSuite.some((offer) => offer.id === id))];
  const plain = choices.metrics
    .filter(worksAsItIs)
    .map(({ type, name, description, judge, needs }) => ({
      id: type,
      choice: { id: type, name, type },
      name,
      hint: description,
      needsJudge: judge !== null,
      needs,
    }))
    .toSorted((a, b) => Number(a.needsJudge) - Number(b.needsJudge));
  return { own, builtIn: [CONTAINS, ...plain].filter((offer) => !own.some(({ id }) => id === offer.id)) };
}

export function EvaluatorPicker(props: SuiteFieldsProps & { forecast: RunForecast | undefined }): ReactNode {
  const { choices, suite, initial, change, forecast } = props;
  const { params } = useProject();
  const { own, builtIn } = offersOf(props);
  const isChosen = ({ choice }: Offer): boolean => suite.evaluators.some((one) => idOf(one) === idOf(choice));
  const judged = [...own, ...builtIn].some((offer) => offer.needsJudge && isChosen(offer));

  const isSupplied = suppliedBy(choices, suite);
  const {
    plain = [],
    withJudge = [],
    lacking = [],
  } = Object.groupBy(builtIn, ({ needs = [], needsJudge }) => {
    if (!needs.every(isSupplied)) return "lacking";
    return needsJudge ? "withJudge" : "plain";
  });

  function toggle({ choice }: Offer, on: boolean): void {
    change({
      evaluators: on ? [...suite.evaluators, choice] : suite.evaluators.filter((one) => idOf(one) !== idOf(choice)),
    });
  }

  const list = (offers: Offer[]): ReactNode => (
    <ul className="relative grid @3xl:grid-cols-2 overflow-hidden rounded-lg border">
      {offers.map((offer) => (
        <li
          key={offer.id}
          className="flex flex-wrap items-start justify-end content-start gap-x-2 gap-y-1 px-3 py-2 shadow-[0_1px_var(--color-line),1px_0_var(--color-line)]"
        >
          <div className="min-w-0 grow basis-48">
            <Checkbox
              label={offer.name}
              hint={offer.hint}
              checked={isChosen(offer)}
              onChecked={(on) => toggle(offer, on)}
            />
          </div>
          {isChosen(offer) && forecast && <Reach forecast={forecast} id={offer.id} />}
          {offer.needsJudge && <Chip>Judge</Chip>}
        </li>
      ))}
    </ul>
  );
  function folded(title: string, offers: Offer[], defaultOpen = false): ReactNode {
    const chosen = offers.filter(isChosen).length;
    const summary = (
      <>
        <span className="mr-1">{title}</span>
        {chosen > 0 && <Chip tone="accent">{chosen} chosen</Chip>}
      </>
    );
    return offers.length > 0 && <Disclosure {...{ summary, defaultOpen }}>{list(offers)}</Disclosure>;
  }
  const manage = (
    <Link to="/projects/$project/evaluators/new" params={params} target="_blank" className="link">
      Write your own
    </Link>
  );
  const noJudge = choices.judges.length === 0 && suite.judge === undefined && (
    <Link to="/projects/$project/settings/judges" params={params} target="_blank" className="link">
      Add a judge in Settings
    </Link>
  );

  return (
    <Section title="Evaluators" description="A result passes when none of its scores fails." actions={manage}>
      {suite.evaluators.map((choice, position) => {
        const offer = [...own, ...builtIn].find((each) => idOf(each.choice) === idOf(choice));
        return offer && <Place key={offer.id} name={`evaluators[${position}]`} label={offer.name} />;
      })}
      {own.length > 0 && list(own)}
      {own.length > 0 ? folded("Built-in metrics", plain, initial.evaluators.length === 0) : list(plain)}
      {folded("Metrics that ask a judge", withJudge)}
      {folded("Metrics that need more from the dataset or the connector", lacking)}
      {(judged || initial.judge !== undefined || suite.judge !== undefined || suite.case_evaluators) && (
        <Field
          label="Judge"
          name="judge"
          hint={noJudge || "The model that evaluators ask."}
          className="@xl:w-[calc(50%-0.5rem)]"
        >
          <SavedSelect
            none="No judge"
            saved={choices.judges}
            value={suite.judge}
            initial={initial.judge}
            onValue={(judge) => change({ judge: judge || undefined })}
          />
        </Field>
      )}
    </Section>
  );
}

/** Warns of an evaluator that will skip some cases, or all. */
function Reach({ forecast, id }: { forecast: RunForecast; id: string }): ReactNode {
  const reach = forecast.evaluators.find((evaluator) => evaluator.id === id);
  if (!reach || reach.cases >= forecast.cases) return null;
  const lacking = reach.missing.length > 0 ? `: no ${reach.missing.join(" or ").replaceAll("_", " ")}` : "";
  if (reach.cases === 0) return <Chip tone="warn">Nothing to score{lacking}</Chip>;
  return (
    <Chip>
      At most {formatCount(reach.cases)} of {formatCount(forecast.cases)} cases
    </Chip>
  );
}
