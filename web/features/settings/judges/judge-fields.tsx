import type { DeepKeysOfType } from "@tanstack/react-form";
import type { ReactNode } from "react";
import type { JudgeInput, JudgeProvider } from "../../../../src/core/contracts/judge.ts";
import type { Draft } from "../../../components/forms/draft.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { RelayField } from "../../../components/forms/relay-field.tsx";
import { OptionalInput } from "../../../components/forms/text-inputs.tsx";
import { Checkbox, Switch } from "../../../components/forms/toggle.tsx";
import { PROVIDER_NAMES } from "./provider-names.ts";

/** A setting that is left out takes its default. */
export type JudgeValues = Partial<JudgeInput> & Pick<JudgeInput, "name" | "provider" | "model">;
type NumberName = DeepKeysOfType<JudgeValues, number | undefined>;

const PROVIDERS = Object.entries(PROVIDER_NAMES).map(([value, label]) => ({ value: value as JudgeProvider, label }));

/** The providers that have no address of their own. */
const ADDRESSES: Partial<Record<JudgeProvider, { placeholder: string; hint: string }>> = {
  azure: { placeholder: "https://NAME.openai.azure.com", hint: "Your Azure resource's endpoint." },
  openai_compatible: { placeholder: "http://127.0.0.1:11434/v1", hint: "Ollama, vLLM, llama.cpp or a gateway." },
};

const OF_ONE_PROVIDER = { base_url: undefined, account_id: undefined, api_version: undefined };

const EFFORTS = [
  { value: "", label: "The model's default" },
  { value: "none", label: "None" },
  { value: "minimal", label: "Minimal" },
  { value: "low", label: "Low" },
  { value: "medium", label: "Medium" },
  { value: "high", label: "High" },
] as const;

export function ConnectionFields({ draft, hasKey }: { draft: Draft<JudgeValues>; hasKey: boolean }): ReactNode {
  const { values, bind, change } = draft;
  const { provider } = values;
  const removeKey = values.api_key === null;
  const address = ADDRESSES[provider];
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Provider" name="provider">
          <Select
            options={PROVIDERS}
            value={provider}
            onValue={(chosen) =>
              change({
                provider: chosen,
                ...OF_ONE_PROVIDER,
                ...(chosen === "anthropic" && { embedding_model: undefined }),
              })
            }
          />
        </Field>
        <Field label={provider === "azure" ? "Deployment" : "Model"} name="model">
          <Input mono required maxLength={200} {...bind("model")} />
        </Field>
      </div>
      {provider === "workers_ai" && (
        <Field label="Account id" name="account_id" hint="From Cloudflare's dashboard.">
          <OptionalInput mono {...bind("account_id")} />
        </Field>
      )}
      <Field
        label="Base URL"
        name="base_url"
        optional={!address}
        hint={address?.hint ?? "Only to go through a gateway."}
      >
        <OptionalInput
          mono
          type="url"
          required={Boolean(address)}
          placeholder={address?.placeholder}
          {...bind("base_url")}
        />
      </Field>
      <RelayField {...bind("relay")} />
      <Field
        label="API key"
        name="api_key"
        optional={provider === "openai_compatible"}
        hint="Stored encrypted, never shown again, and sent only to this address."
      >
        <Input
          mono
          type="password"
          autoComplete="new-password"
          disabled={removeKey}
          placeholder={hasKey && !removeKey ? "Stored. Type to replace it." : ""}
          {...bind("api_key")}
          value={values.api_key ?? ""}
        />
      </Field>
      {hasKey && values.base_url && (
        <Checkbox
          label="Remove the stored key"
          checked={removeKey}
          onChecked={(checked) => change({ api_key: checked ? null : "" })}
        />
      )}
    </>
  );
}

export function AdvancedFields({ draft: { values, bind, change } }: { draft: Draft<JudgeValues> }): ReactNode {
  const number = (name: NumberName, label: string, placeholder: string): ReactNode => (
    <Field {...{ name, label }}>
      <NumberInput min={0} step="any" placeholder={placeholder} {...bind(name)} />
    </Field>
  );
  return (
    <>
      {values.provider !== "anthropic" && (
        <Field label="Embedding model" name="embedding_model" optional hint="For semantic similarity.">
          <OptionalInput mono {...bind("embedding_model")} />
        </Field>
      )}
      {values.provider === "azure" && (
        <Field label="API version" name="api_version" optional hint="Only for Azure's dated API.">
          <OptionalInput mono {...bind("api_version")} />
        </Field>
      )}
      <div className="grid grid-cols-2 gap-4">
        {number("temperature", "Temperature", "The model's default")}
        <Field label="Reasoning effort" name="reasoning_effort">
          <Select
            options={EFFORTS}
            value={values.reasoning_effort ?? ""}
            onValue={(effort) => change({ reasoning_effort: effort || undefined })}
          />
        </Field>
        {number("max_output_tokens", "Max output tokens", "The model's default")}
        {number("timeout_seconds", "Timeout in seconds", "60")}
        {number("max_retries", "Retries", "2")}
        {number("concurrency", "Calls at once", "8")}
      </div>
      <Switch
        label="Structured output"
        hint="When off, JSON is asked for in the prompt alone."
        checked={values.structured_output ?? true}
        onChecked={(structured_output) => change({ structured_output })}
      />
      <Switch
        label="Cache replies"
        hint="An identical request is answered again at no cost."
        checked={values.cache ?? true}
        onChecked={(cache) => change({ cache })}
      />
    </>
  );
}
