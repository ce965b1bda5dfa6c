import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectorDefinition } from "../../../../src/core/contracts/connector.ts";
import type { SampleCall, TestResult } from "../../../../src/core/contracts/connector-test.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { TestOutcome } from "../../../components/calls/test-outcome.tsx";
import { bringIntoView, Form } from "../../../components/forms/form.tsx";
import { Part } from "../../../components/overlays/drawer.tsx";
import { CodeBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { testObstacle } from "../obstacles.ts";
import { SampleFields } from "../sample/sample-fields.tsx";
import { callOf, type Needs, type TestSample } from "../sample/test-sample.ts";

interface UnsavedTest {
  run(call: SampleCall): void;
  isRunning: boolean;
  /** Why it cannot be run yet. */
  obstacle: string | undefined;
  result: TestResult | undefined;
  /** The form has changed since `result`. */
  isStale: boolean;
  /** Why the form as it stands could not be sent. */
  error: Error | null;
}

/** A test of the form's values, before they are saved. `savedId` supplies the secrets that the form leaves empty. */
export function useConnectionTest(definition: ConnectorDefinition, savedId: string | undefined): UnsavedTest {
  const { params } = useProject();
  const test = useAction(
    async ({ tried, call }: { tried: ConnectorDefinition; call: SampleCall }) => {
      const connector = (await import("./review.ts")).checkedDefinition(tried);
      const body = { connector, connector_id: savedId, ...call };
      return api.post("/projects/{project}/connectors/test", { params, body });
    },
    { inlineError: true },
  );
  const isStale = JSON.stringify(test.variables?.tried) !== JSON.stringify(definition);
  return {
    run: (call) => test.mutate({ tried: definition, call }),
    isRunning: test.isPending,
    obstacle: definition.url ? testObstacle(definition) : "Type the URL first.",
    result: test.data,
    isStale,
    error: isStale ? null : test.error,
  };
}

interface ConnectionTestProps {
  test: UnsavedTest;
  sample: TestSample;
  needs: Needs;
}

export function ConnectionTest({ test, sample, needs }: ConnectionTestProps): ReactNode {
  const { call, problem } = callOf(sample, needs);
  const { result } = test;
  return (
    <Section
      title="Try it"
      description="Sends one request with the values above. The connector is not saved."
      className="mt-5 rounded-lg border p-4"
    >
      <Form aria-label="Test" onSubmit={() => test.run(call)} className="gap-3">
        <SampleFields sample={sample} needs={needs} />
        <Button
          type="submit"
          icon={FlaskConical}
          loading={test.isRunning}
          disabledReason={test.obstacle ?? problem}
          className="self-start"
        >
          Test connection
        </Button>
      </Form>
      {result && (
        <div ref={bringIntoView} className="flex scroll-my-8 flex-col gap-3 border-t pt-3">
          {test.isStale && <Notice tone="warn">The form has changed since this test.</Notice>}
          <TestOutcome test={result} />
          {result.ok && result.raw_body !== null && (
            <Part title="Response">
              <CodeBlock label="Response body" text={result.raw_body} className="max-h-40" />
            </Part>
          )}
        </div>
      )}
    </Section>
  );
}
