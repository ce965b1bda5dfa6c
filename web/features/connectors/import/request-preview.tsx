import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectorDefinition, RequestParameter } from "../../../../src/core/contracts/connector.ts";
import { stepsOf } from "../../../../src/core/request/steps.ts";
import { CodeBlock, Facts } from "../../../components/ui/blocks.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { keyed } from "../../../components/ui/keyed.ts";
import { STEP_NAMES } from "../../../text/steps.ts";

const MONO = "font-mono text-xs/5 [font-variant-ligatures:none]";

/** What an import would put in the form. Secrets are not shown. */
export function RequestPreview({ definition }: { definition: ConnectorDefinition }): ReactNode {
  const { method, url, headers, query, body, form } = definition;
  const fields = [
    ...(form?.text ?? []),
    ...(form?.files ?? []).map(({ name, column }) => ({ name, value: `documents from the column ${column}` })),
  ];
  return (
    <section aria-label="Preview" className="rounded-lg border p-3">
      <Facts
        facts={[
          [
            "Method",
            <span key="method" className={MONO}>
              {method}
            </span>,
          ],
          [
            "URL",
            <span key="url" className={MONO}>
              {url}
            </span>,
          ],
          ["Headers", listOf(headers)],
          ["Query params", listOf(query)],
          ["Form", listOf(fields)],
          ["Body", body ? <CodeBlock key="body" label="Imported body" text={body} className="max-h-40" /> : null],
          [
            "Steps",
            listOf(
              stepsOf(definition).map(({ phase, step }) => ({
                name: STEP_NAMES[phase],
                value: `${step.method} ${step.url}`,
              })),
            ),
          ],
        ]}
      />
    </section>
  );
}

function listOf(parameters: (Pick<RequestParameter, "name" | "value"> & { secret?: boolean })[]): ReactNode {
  if (parameters.length === 0) return null;
  return (
    <ul>
      {keyed(parameters).map(([position, { name, value, secret }]) => (
        <li key={position} className="truncate">
          <span className={MONO}>
            <span className="text-muted">{name}:</span> {!secret && value}
          </span>
          {secret && <Chip icon={Lock}>Secret</Chip>}
        </li>
      ))}
    </ul>
  );
}
