import type { ReactNode } from "react";
import { Field } from "../forms/form.tsx";
import { Input, type Option } from "../forms/input.tsx";
import { Segmented } from "../forms/segmented.tsx";
import { type Sample, type Samples, type SampleType, sampleError, sampleOf } from "./sample-values.ts";

const TYPES: Option<SampleType>[] = [
  { value: "text", label: "Text" },
  { value: "number", label: "Number" },
  { value: "json", label: "JSON" },
];
const EXAMPLES: Record<SampleType, string> = { text: "A sample value", number: "3", json: '["a", "b"]' };

interface SampleVariablesProps {
  names: string[];
  value: Samples;
  onValue(samples: Samples): void;
}

/** A value and a type for each of a connector's variables. `readSamples` turns them into what is sent. */
export function SampleVariables({ names, value: samples, onValue }: SampleVariablesProps): ReactNode {
  return names.map((name) => {
    const sample = sampleOf(samples, name);
    const change = (changes: Partial<Sample>): void => onValue({ ...samples, [name]: { ...sample, ...changes } });
    return (
      <Field
        key={name}
        label={<span className="wrap-anywhere font-mono text-xs">{name}</span>}
        error={sample.text === "" ? undefined : sampleError(sample)}
      >
        <div className="flex flex-wrap gap-2">
          <Input
            mono={sample.type !== "text"}
            placeholder={EXAMPLES[sample.type]}
            value={sample.text}
            onValue={(text) => change({ text })}
            className="w-auto grow basis-32"
          />
          <Segmented
            label={`Type of ${name}`}
            options={TYPES}
            value={sample.type}
            onValue={(type) => change({ type })}
          />
        </div>
      </Field>
    );
  });
}
