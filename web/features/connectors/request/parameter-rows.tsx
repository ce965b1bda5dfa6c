import type { ReactNode } from "react";
import type { RequestParameter } from "../../../../src/core/contracts/connector.ts";
import { LIMITS } from "../../../../src/core/limits.ts";
import { Input } from "../../../components/forms/input.tsx";
import { Rows } from "../../../components/forms/rows.tsx";
import { Checkbox } from "../../../components/forms/toggle.tsx";
import { confirm } from "../../../components/overlays/confirm.tsx";
import { SecretInput } from "./secret-input.tsx";

const KINDS = {
  headers: {
    legend: "Headers",
    noun: "Header",
    hint: "Tick Secret for a key or token. It is then encrypted, and never shown again.",
    example: { name: "Authorization", value: "Bearer …" },
    // Only a header's name is the same in any letter case.
    keyOf: (name: string): string => name.trim().toLowerCase(),
  },
  query: {
    legend: "Query params",
    noun: "Query param",
    hint: "Added to the URL.",
    example: { name: "lang", value: "{{lang}}" },
    keyOf: (name: string): string => name.trim(),
  },
};

interface ParameterRowsProps {
  kind: keyof typeof KINDS;
  /** The step that the rows belong to, if any. */
  place?: string;
  saved: RequestParameter[];
  value: RequestParameter[];
  onValue(rows: RequestParameter[]): void;
}

function confirmDiscard(name: string): Promise<boolean> {
  return confirm({
    title: `Discard the stored value of ${name}?`,
    description: "A secret cannot be shown again. Saving will remove it, and you will have to type the value anew.",
    action: "Discard the value",
    cancel: "Keep it secret",
    danger: true,
  });
}

export function ParameterRows({ kind, place, saved, ...list }: ParameterRowsProps): ReactNode {
  const { example, keyOf, ...words } = KINDS[kind];
  const isStored = (name: string): boolean => saved.some((row) => row.secret && keyOf(row.name) === keyOf(name));
  return (
    <Rows
      name={place ? `${place}.${kind}` : kind}
      {...words}
      {...list}
      limit={LIMITS.requestFields}
      blank={{ name: "", value: "", secret: false }}
    >
      {({ name, value, secret }, { label, change }) => {
        const valueProps = {
          "aria-label": `${label} value`,
          placeholder: example.value,
          className: "w-auto grow-2 basis-40",
          value,
          onValue: (typed: string) => change({ value: typed }),
        };
        return (
          <>
            <Input
              mono
              aria-label={`${label} name`}
              placeholder={example.name}
              required={value !== ""}
              className="w-auto grow basis-32"
              value={name}
              onValue={(typed) => change({ name: typed })}
            />
            {secret ? <SecretInput stored={isStored(name)} {...valueProps} /> : <Input mono {...valueProps} />}
            <Checkbox
              label={
                <>
                  <span className="sr-only">{label} is </span>Secret
                </>
              }
              needs="admin"
              checked={secret}
              onChecked={async (checked) => {
                const discards = !checked && value === "" && isStored(name);
                if (!discards || (await confirmDiscard(name))) change({ secret: checked });
              }}
            />
          </>
        );
      }}
    </Rows>
  );
}
