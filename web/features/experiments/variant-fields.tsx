import type { ReactNode } from "react";
import type { Suite, Variant } from "../../../src/core/contracts/suite.ts";
import { LIMITS } from "../../../src/core/limits.ts";
import { useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { Input, Select, Textarea } from "../../components/forms/input.tsx";
import { Pairs } from "../../components/forms/pairs.tsx";
import { Rows } from "../../components/forms/rows.tsx";
import type { ValueProps } from "../../components/forms/typed.ts";

type VariantRow = Variant & Required<Pick<Variant, "variables">>;

/** Stands for a connector that a suite's file defined, which can be kept but not edited here. */
const OWN = "own";

export function rowsOf({ variants = [{ name: "" }, { name: "" }] }: Suite): VariantRow[] {
  return variants.map((variant) => ({ variables: {}, ...variant }));
}

export function variantsOf(rows: VariantRow[]): Variant[] {
  return rows.map((row) => ({ ...row, name: row.name.trim() }));
}

export function VariantFields(list: ValueProps<VariantRow[]>): ReactNode {
  const connectors = useApiList("/projects/{project}/connectors", { params: useProject().params }).data ?? [];
  const saved = connectors.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Rows
      name="variants"
      legend="Variants"
      noun="Variant"
      needs="member"
      hint="Each differs by its connector, or by values for the connector's {{variables}}, such as a model or a prompt."
      limit={LIMITS.variants}
      blank={{ name: "", variables: {} }}
      {...list}
    >
      {({ name, connector, variables }, { label, position, change }) => (
        <div className="grid grow @xl:grid-cols-2 gap-3 rounded-lg border p-3">
          <Input
            aria-label={`${label} name`}
            placeholder="Name"
            required
            value={name}
            onValue={(typed) => change({ name: typed })}
          />
          <Select
            aria-label={`${label} connector`}
            value={typeof connector === "object" ? OWN : (connector ?? "")}
            onValue={(id) => change({ connector: id || undefined })}
            options={[
              { value: "", label: "The suite's connector" },
              ...(typeof connector === "object" ? [{ value: OWN, label: connector.url }] : []),
              ...saved,
            ]}
          />
          <div className="col-span-full">
            <Pairs
              name={`variants[${position}].variables`}
              noun="Variable"
              needs="member"
              hint=""
              value={variables}
              onValue={(typed) => change({ variables: typed })}
              valueInput={({ value, onValue, className, placeholder, ...input }) => (
                <Textarea
                  mono
                  rows={1}
                  aria-label={input["aria-label"]}
                  {...{ value, onValue, className, placeholder }}
                />
              )}
            />
          </div>
        </div>
      )}
    </Rows>
  );
}
