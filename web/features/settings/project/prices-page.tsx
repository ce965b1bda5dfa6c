import { Coins, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Price } from "../../../../src/core/contracts/project.ts";
import { costOf } from "../../../../src/core/response/cost.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useApi, useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { useDraft } from "../../../components/forms/draft.ts";
import { Input } from "../../../components/forms/input.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { Button, IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";
import { FormCard } from "../parts/forms.tsx";

type Row = Record<"model" | "input" | "output", string>;

const PRICES = "/projects/{project}/prices";
const ONE_OF_EACH = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const GRID = "grid grid-cols-[minmax(0,2fr)_minmax(0,1fr)_minmax(0,1fr)_2rem] items-center gap-2";

export function PricesPage(): ReactNode {
  const { params } = useProject();
  return (
    <SettingsPage title="Prices" width="form">
      <Loaded query={useApi(PRICES, { params })}>{({ prices }) => <PriceForm saved={prices} />}</Loaded>
    </SettingsPage>
  );
}

function toRow({ model, input_per_million, output_per_million }: Price): Row {
  return { model, input: String(input_per_million), output: String(output_per_million) };
}

function toPrice({ model, input, output }: Row): Price {
  return { model, input_per_million: Number(input), output_per_million: Number(output) };
}

function PriceForm({ saved }: { saved: Price[] }): ReactNode {
  const { params } = useProject();
  const { values, dirty, change, reset } = useDraft({ rows: saved.map(toRow) });
  const { rows } = values;
  const prices = rows.map(toPrice);
  const action = useAction(() => api.put(PRICES, { params, body: { prices } }), {
    success: "Prices saved",
    inlineError: true,
  });
  // Only once the saved prices have been read again, or the old ones would show meanwhile.
  const mutate = (): void => action.mutate(undefined, { onSuccess: reset });
  useUnsavedEdits(dirty);

  const judges = useApiList("/projects/{project}/judges", { params }).data ?? [];
  const models = new Set(
    judges.flatMap(({ model, embedding_model }) => (embedding_model ? [model, embedding_model] : model)),
  );
  const unpriced = [...models].filter((model) => costOf(prices, model, ONE_OF_EACH) === null);
  const add = (model: string) => (): void => change({ rows: [...rows, { model, input: "", output: "" }] });

  return (
    <FormCard
      title="Model prices"
      description="US dollars for a million tokens, for your system's models and your judges' alike. A dated snapshot of a model takes that model's price."
      submit="Save prices"
      needs="admin"
      action={{ ...action, mutate }}
      dirty={dirty}
    >
      {rows.length === 0 ? (
        <EmptyState icon={Coins} title="No prices yet" className="rounded-lg border border-dashed py-8">
          Add the models that you use. Until then, runs show their cost as unknown.
        </EmptyState>
      ) : (
        <PriceRows rows={rows} onRows={(edited) => change({ rows: edited })} />
      )}
      <div className="flex flex-wrap gap-2">
        <Button icon={Plus} needs="admin" onClick={add("")}>
          Add a model
        </Button>
        {unpriced.map((model) => (
          <Button key={model} variant="ghost" icon={Plus} needs="admin" className="max-w-full" onClick={add(model)}>
            <span className="truncate">{model}</span>
          </Button>
        ))}
      </div>
    </FormCard>
  );
}

function PriceRows({ rows, onRows }: { rows: Row[]; onRows(rows: Row[]): void }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <div aria-hidden className={`${GRID} font-medium text-muted text-xs`}>
        <span>Model</span>
        <span>Input, $</span>
        <span>Output, $</span>
      </div>
      {keyed(rows).map(([position, row]) => {
        const field = (key: keyof Row, label: string) => ({
          "aria-label": `${label} ${position + 1}`,
          required: true,
          value: row[key],
          onValue: (value: string) => onRows(rows.with(position, { ...row, [key]: value })),
        });
        const amount = { type: "number", min: 0, max: 1_000_000, step: "any", className: "tabular-nums" };
        return (
          <div key={position} className={GRID}>
            <Input mono maxLength={200} autoFocus={row.model === ""} {...field("model", "Model")} />
            <Input {...amount} autoFocus={row.model !== "" && row.input === ""} {...field("input", "Input price")} />
            <Input {...amount} {...field("output", "Output price")} />
            <IconButton
              icon={X}
              label={`Remove price ${position + 1}`}
              needs="admin"
              onClick={() => onRows(rows.toSpliced(position, 1))}
            />
          </div>
        );
      })}
    </div>
  );
}
