import type { ReactNode } from "react";
import { LIMITS } from "../../../../src/core/limits.ts";
import { Field } from "../../../components/forms/form.tsx";
import { NumberInput } from "../../../components/forms/number-input.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { Disclosure } from "../../../components/ui/blocks.tsx";
import type { SuiteDraft, SuiteFieldsProps } from "./draft.ts";

export function GateFields({ suite, change }: Pick<SuiteFieldsProps, "suite" | "change">): ReactNode {
  const gate = suite.gate ?? {};
  const changeGate = (changes: SuiteDraft["gate"]): void => change({ gate: { ...gate, ...changes } });
  const extraAttempts = gate.extra_attempts ?? true;
  return (
    <div>
      <Disclosure summary="Pace, repeats and what fails a run">
        <div className="mt-1 grid @xl:grid-cols-2 gap-4">
          <Field label="Calls at once" name="concurrency" hint="Lower it if your endpoint is rate limited.">
            <NumberInput
              min={1}
              max={LIMITS.concurrency}
              placeholder="8"
              value={suite.concurrency}
              onValue={(concurrency) => change({ concurrency })}
            />
          </Field>
          <Field label="Repeats" name="repeats" hint="A case passes if most of its repeats do.">
            <NumberInput
              min={1}
              max={LIMITS.repeats}
              placeholder="1"
              value={suite.repeats}
              onValue={(repeats) => change({ repeats })}
            />
          </Field>
          <Field
            label="Least pass rate, %"
            name="gate.min_pass_rate"
            hint="Left empty: 100 until there is a baseline, then none."
          >
            <NumberInput
              percent
              value={gate.min_pass_rate}
              onValue={(min_pass_rate) => changeGate({ min_pass_rate })}
            />
          </Field>
          <Field label="Most errors, %" name="gate.max_error_rate" hint="With more, a run is invalid.">
            <NumberInput
              percent
              placeholder="0"
              value={gate.max_error_rate}
              onValue={(max_error_rate) => changeGate({ max_error_rate })}
            />
          </Field>
          <Field label="Margin, points" name="gate.margin" hint="A significant drop fails a run only if it is larger.">
            <NumberInput percent placeholder="0" value={gate.margin} onValue={(margin) => changeGate({ margin })} />
          </Field>
          <Field label="Most slowdown, %" name="gate.max_slowdown" hint="Left empty: a clear rise is only reported.">
            <NumberInput
              percent
              max={undefined}
              value={gate.max_slowdown}
              onValue={(max_slowdown) => changeGate({ max_slowdown })}
            />
          </Field>
          <Field
            label="Most rise in cost, %"
            name="gate.max_cost_increase"
            hint="Left empty: a clear rise is only reported."
          >
            <NumberInput
              percent
              max={undefined}
              value={gate.max_cost_increase}
              onValue={(max_cost_increase) => changeGate({ max_cost_increase })}
            />
          </Field>
        </div>
        <Checkbox
          label="Ask a case again to tell a break from noise"
          hint="Turn this off if a call has side effects."
          checked={extraAttempts}
          onChecked={(extra_attempts) => changeGate({ extra_attempts })}
        />
        {extraAttempts && (
          <div className="grid @xl:grid-cols-2 gap-4 pl-6">
            <Field label="Passes that make a check watched" name="gate.reliable_attempts">
              <NumberInput
                min={1}
                placeholder="4"
                value={gate.reliable_attempts}
                onValue={(reliable_attempts) => changeGate({ reliable_attempts })}
              />
            </Field>
            <Field
              label="Failures that confirm a break"
              name="gate.confirm_attempts"
              hint="Left empty: as many as rule out bad luck."
            >
              <NumberInput
                min={1}
                value={gate.confirm_attempts}
                onValue={(confirm_attempts) => changeGate({ confirm_attempts })}
              />
            </Field>
          </div>
        )}
        <Checkbox
          label="Count an inconclusive verdict as a failure in CI"
          checked={gate.fail_on_inconclusive ?? true}
          onChecked={(fail_on_inconclusive) => changeGate({ fail_on_inconclusive })}
        />
      </Disclosure>
    </div>
  );
}
