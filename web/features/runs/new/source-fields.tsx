import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Dataset } from "../../../../src/core/contracts/dataset.ts";
import { fieldNamed, findColumn } from "../../../../src/core/datasets/columns/columns.ts";
import { asText } from "../../../../src/core/json.ts";
import { counted } from "../../../../src/core/text.ts";
import { useProject } from "../../../app/project.ts";
import { Field, Place } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { findSaved, type SuiteFieldsProps } from "./draft.ts";
import { SavedSelect } from "./saved-select.tsx";

/** The connector, the dataset, and which column fills each of the connector's variables. */
export function SourceFields({ choices, suite, initial, change }: SuiteFieldsProps): ReactNode {
  const { params } = useProject();
  const connector = findSaved(choices.connectors, suite.connector);
  const dataset = findSaved(choices.datasets, suite.dataset.id);
  const url = typeof suite.connector === "object" ? suite.connector.url : connector?.url;
  const isLogged = suite.connector === undefined;
  const version = suite.dataset.version;
  const size = version ? `Version ${version}` : dataset && `${counted(dataset.case_count, "case")}, newest version`;
  const named = [...Object.keys(suite.dataset.columns ?? {}), ...Object.keys(suite.variables ?? {})];
  const variables = new Set([
    "input",
    ...(isLogged ? ["actual_output"] : []),
    ...(connector?.variables ?? []),
    ...(connector?.file_columns ?? []),
    ...named,
  ]);

  const noConnector = !choices.connectors.some(({ active }) => active) && (
    <Link to="/projects/$project/connectors" params={params} className="link">
      Add and activate a connector
    </Link>
  );
  const noDataset = choices.datasets.length === 0 && (
    <Link to="/projects/$project/datasets" params={params} className="link">
      Add a dataset
    </Link>
  );

  return (
    <>
      <div className="grid @xl:grid-cols-2 gap-4">
        <Field
          label="Connector"
          name="connector"
          hint={isLogged ? "Nothing is called. The dataset holds the answers." : (url ?? noConnector)}
        >
          <SavedSelect
            required
            none="Choose a connector"
            saved={choices.connectors}
            value={suite.connector}
            initial={initial.connector}
            without={{ label: "None: score logged answers", choose: () => change({ connector: undefined }) }}
            onValue={(chosen) => change({ connector: chosen })}
          />
        </Field>
        <Field label="Dataset" name="dataset" hint={size ?? noDataset}>
          <SavedSelect<never>
            required
            none="Choose a dataset"
            saved={choices.datasets}
            value={suite.dataset.id}
            initial={undefined}
            onValue={(id) => change({ dataset: { id } })}
          />
        </Field>
      </div>
      {dataset && suite.connector !== "" && (
        <fieldset className="flex min-w-0 flex-col gap-2">
          <legend className="mb-1.5 font-medium">Variables</legend>
          <Place name="dataset.columns" label="Variables" />
          {[...variables].map((name) => (
            <VariableRow
              key={name}
              {...{ name, dataset, suite, change }}
              isFile={connector?.file_columns.includes(name) ?? false}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

const FIXED = "fixed";
const COLUMN = "column:";

function without<Value>(record: Record<string, Value> | undefined, name: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record ?? {}).filter(([key]) => key !== name));
}

type VariableRowProps = Pick<SuiteFieldsProps, "suite" | "change"> & {
  name: string;
  dataset: Dataset;
  isFile: boolean;
};

function VariableRow({ name, dataset, isFile, suite, change }: VariableRowProps): ReactNode {
  const own = <Value,>(record: Record<string, Value> = {}): Value | undefined =>
    Object.hasOwn(record, name) ? record[name] : undefined;
  const fixed = own(suite.variables);
  const column = own(suite.dataset.columns);
  const names = dataset.columns.map((one) => one.name);
  const conversation = name === "input" ? (dataset.mapping.turns ?? names[findColumn(names, "goal")]) : undefined;
  const usual =
    own(dataset.mapping) ?? names[findColumn(names, name)] ?? dataset.mapping[fieldNamed(name) ?? ""] ?? conversation;

  function choose(source: string, value = ""): void {
    const columns = {
      ...without(suite.dataset.columns, name),
      ...(source.startsWith(COLUMN) && { [name]: source.slice(COLUMN.length) }),
    };
    const variables = { ...without(suite.variables, name), ...(source === FIXED && { [name]: value }) };
    change({ dataset: { ...suite.dataset, columns }, variables });
  }

  const options = [
    { value: "", label: usual ? `Column ${usual} (automatic)` : "No column has this name" },
    ...dataset.columns.map((one) => ({ value: COLUMN + one.name, label: `Column ${one.name}` })),
    ...(name === "input" || name === "actual_output" || isFile
      ? []
      : [{ value: FIXED, label: "One value for every case" }]),
  ];
  return (
    <div className="grid @xl:grid-cols-[10rem_minmax(0,1fr)_minmax(0,1fr)] grid-cols-[7rem_minmax(0,1fr)] items-center gap-2">
      <code title={name} className="truncate rounded-md bg-hover px-2.5 font-mono text-xs/8">{`{{${name}}}`}</code>
      <Select
        aria-label={`Source of ${name}`}
        value={fixed !== undefined ? FIXED : column ? COLUMN + column : ""}
        options={options}
        onValue={choose}
      />
      {fixed !== undefined && (
        <Input
          aria-label={`Value of ${name}`}
          value={asText(fixed)}
          onValue={(value) => choose(FIXED, value)}
          className="@max-xl:col-start-2"
        />
      )}
    </div>
  );
}
