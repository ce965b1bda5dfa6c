import type { ReactNode } from "react";
import type { RequestParameter } from "../../../../src/core/contracts/connector.ts";
import type { CatalogEntry, ConfigField, EvaluatorDefinition } from "../../../../src/core/contracts/evaluator.ts";
import { asText, type Json, type JsonObject } from "../../../../src/core/json.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select, Textarea } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { ParameterRows } from "../../connectors/request/parameter-rows.tsx";
import { withSetting } from "./draft.ts";
import { JsonControl, ListControl } from "./value-controls.tsx";

interface ConfigFieldsProps {
  metric: CatalogEntry;
  config: EvaluatorDefinition["config"];
  /** As it was last saved, which tells what secrets are stored. */
  saved?: EvaluatorDefinition["config"];
  onConfig(config: JsonObject): void;
}

/** The form for any metric's settings, made from its entry in the catalog. */
export function ConfigFields({ metric: { config_fields }, config, saved, onConfig }: ConfigFieldsProps): ReactNode {
  const unused = Object.keys(config ?? {}).filter((key) => !config_fields.some(({ name }) => name === key));
  if (config_fields.length + unused.length === 0) return null;
  return (
    <div className="grid @xl:grid-cols-2 gap-4">
      {config_fields.map((field) => (
        <Setting
          key={field.name}
          field={field}
          saved={saved?.[field.name]}
          value={config?.[field.name] ?? undefined}
          onValue={(value) => onConfig(withSetting(config, field.name, value === field.default ? undefined : value))}
        />
      ))}
      {unused.map((key) => (
        <Button key={key} className="col-span-full w-fit" onClick={() => onConfig(withSetting(config, key, undefined))}>
          Remove the unused setting “{key.slice(0, 30)}”
        </Button>
      ))}
    </div>
  );
}

interface SettingProps {
  field: ConfigField;
  value: Json | undefined;
  saved?: Json;
  onValue(value: Json | undefined): void;
}

function Setting(props: SettingProps): ReactNode {
  const { field, value, onValue } = props;
  if (field.kind === "boolean") {
    return (
      <div className="col-span-full">
        <Checkbox
          label={field.label}
          hint={field.description}
          checked={(value ?? field.default) === true}
          onChecked={onValue}
        />
      </div>
    );
  }
  if (field.kind === "parameters") {
    const rows = ((value ?? []) as Partial<RequestParameter>[]).map((row) => ({
      name: "",
      value: "",
      secret: false,
      ...row,
    }));
    return (
      <div className="col-span-full">
        <ParameterRows
          kind={field.name === "query" ? "query" : "headers"}
          saved={(props.saved ?? []) as RequestParameter[]}
          value={rows}
          onValue={onValue}
        />
      </div>
    );
  }
  const isWide = ["long_text", "list", "json"].includes(field.kind) || field.name === "url";
  // Messages and suite files use the key.
  const isNamedByLabel = field.label.toLowerCase() === field.name.replaceAll("_", " ");
  const isBrokenJson = field.kind === "json" && typeof value === "string";
  return (
    <Field
      label={field.label}
      name={`config.${field.name}`}
      hint={field.description}
      error={isBrokenJson ? "This is not a JSON object yet. Check its quotes, commas and brackets." : undefined}
      aside={!isNamedByLabel && <span className="font-mono text-faint">{field.name}</span>}
      className={isWide ? "col-span-full" : undefined}
    >
      <Control {...props} />
    </Field>
  );
}

function Control({ field, value, onValue }: SettingProps): ReactNode {
  const text = asText(value ?? field.default ?? "");
  switch (field.kind) {
    case "choice": {
      const options = (field.choices ?? []).map((choice) => ({ value: choice, label: choice }));
      return <Select value={text} options={options} onValue={onValue} />;
    }
    case "number":
      return (
        <NumberInput
          step="any"
          placeholder={asText(field.default ?? "")}
          value={value as number | undefined}
          onValue={onValue}
        />
      );
    case "list":
      return <ListControl label={field.label} items={[value ?? []].flat().map(asText)} onItems={onValue} />;
    case "json":
      return <JsonControl value={value} onValue={onValue} />;
    case "long_text":
      return <Textarea value={text} onValue={onValue} />;
    default:
      return <Input mono value={text} onValue={onValue} />;
  }
}
