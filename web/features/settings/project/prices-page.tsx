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
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { useUnsavedEdits } from "../../../components/forms/unsaved-edits.ts";
import { Button, IconButton } from "../../../components/ui/button.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { EmptyState, Loaded } from "../../../components/ui/states.tsx";
import { SettingsPage } from "../layout.tsx";
import { FormCard } from "../parts/forms.tsx";

type Row = Partial<Price> & Pick<Price, "model">;

const PRICES = "/projects/{project}/prices";
const ONE_OF_EACH = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const GRID = "grid grid-cols-[minmax(0,2fr)_minmax(0,1fr)_minmax(0,1fr)_2rem] items-center gap-2";

export function PricesPage(): ReactNode {
  const { params } = useProject();
  return (
    <SettingsPage title="Prices" width="form">
      <Loaded query={useApi(PRICES, { params })}>
        {({ prices, etag }) => <PriceForm saved={prices} etag={etag} />}
      </Loaded>
    </SettingsPage>
  );
}

function PriceForm({ saved, etag }: { saved: Price[]; etag: string | undefined }): ReactNode {
  const { params } = useProject();
  const { values, dirty, change, save } = useDraft<{ prices: Row[] }>({ prices: saved }, etag);
  const rows = values.prices;
  // The inputs are required, so a row is whole by the time that it is sent.
  const prices = rows as Price[];
  const action = useAction(() => save((headers) => api.put(PRICES, { params, body: { prices }, headers })), {
    success: "Prices saved",
    inlineError: true,
  });
  useUnsavedEdits(dirty);

  const judges = useApiList("/projects/{project}/judges", { params }).data ?? [];
  const models = new Set(
    judges.flatMap(({ model, embedding_model }) => (embedding_model ? [model, embedding_model] : model)),
  );
  const unpriced = [...models].filter((model) => costOf(prices, model, ONE_OF_EACH) === null);
  const add = (model: string) => (): void => change({ prices: [...rows, { model }] });

  return (
    <FormCard
      title="Model prices"
      description="US dollars for a million tokens, for your system's models and your judges' alike. A dated snapshot of a model takes that model's price."
      submit="Save prices"
      needs="admin"
      action={action}
      dirty={dirty}
    >
      {rows.length === 0 ? (
        <EmptyState icon={Coins} title="No prices yet" className="rounded-lg border border-dashed py-8">
          Add the models that you use. Until then, runs show their cost as unknown.
        </EmptyState>
      ) : (
        <PriceRows rows={rows} onRows={(edited) => change({ prices: edited })} />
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
        const field = <Key extends keyof Row>(key: Key, label: string) => ({
          "aria-label": `${label} ${position + 1}`,
          required: true,
          value: row[key],
          onValue: (value: Row[Key]) => onRows(rows.with(position, { ...row, [key]: value })),
        });
        const amount = { min: 0, max: 1_000_000, step: "any" };
        return (
          <div key={position} className={GRID}>
            <Input mono maxLength={200} autoFocus={row.model === ""} {...field("model", "Model")} />
            <NumberInput
              {...amount}
              autoFocus={row.model !== "" && row.input_per_million === undefined}
              {...field("input_per_million", "Input price")}
            />
            <NumberInput {...amount} {...field("output_per_million", "Output price")} />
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
