import { Play } from "lucide-react";
import type { ReactNode } from "react";
import type { Connector, ResponseMapping } from "../../../../src/core/contracts/connector.ts";
import type { TestResult } from "../../../../src/core/contracts/connector-test.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { TestOutcome } from "../../../components/calls/test-outcome.tsx";
import { Form } from "../../../components/forms/form.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Section } from "../../../components/ui/page.tsx";
import { testObstacle } from "../obstacles.ts";
import { SampleFields } from "../sample/sample-fields.tsx";
import { callOf, type TestSample } from "../sample/test-sample.ts";

const CONNECTOR = "/projects/{project}/connectors/{connector}";

/** The parts of a mapping that decide whether a test passes. */
function decisiveParts({ polling }: Connector, { format, dialect, actual_output }: ResponseMapping): string {
  return JSON.stringify([format, dialect, polling && !polling.status_field && actual_output]);
}

interface SavedTestProps {
  connector: Connector;
  /** As it is in the form. */
  mapping: ResponseMapping;
  /** Why the form cannot be saved as it stands. */
  mappingProblem: string | undefined;
  saveMapping(): Promise<unknown>;
  sample: TestSample;
  lastTest: TestResult | null | undefined;
  onTested(result: TestResult): void;
}

/** A test goes through the saved connector, so a format that was only just chosen is saved first. */
export function SavedTest({
  connector,
  mapping,
  mappingProblem,
  saveMapping,
  sample,
  lastTest,
  onTested,
}: SavedTestProps): ReactNode {
  const params = { ...useProject().params, connector: connector.id };
  const { call, problem } = callOf(sample, connector);
  const savesFirst = decisiveParts(connector, mapping) !== decisiveParts(connector, connector.response);
  const obstacle = (savesFirst && mappingProblem) || testObstacle({ ...connector, response: mapping });
  const test = useAction(
    async () => {
      if (savesFirst) await saveMapping();
      return api.post(`${CONNECTOR}/test`, { params, body: call });
    },
    { inlineError: true, onDone: onTested },
  );
  return (
    <Section title="Test">
      <Form aria-label="Test" error={test.error} onSubmit={() => test.mutate()} className="gap-3">
        <SampleFields sample={sample} needs={connector} />
        <div className="flex flex-wrap items-center gap-3">
          <Button
            type="submit"
            variant={lastTest?.ok && !connector.last_test?.stale ? "secondary" : "primary"}
            icon={Play}
            needs="member"
            loading={test.isPending}
            disabledReason={obstacle ?? problem}
          >
            {savesFirst ? "Save and run test" : "Run test"}
          </Button>
          {test.isPending && connector.polling && <span className="text-muted">Following the job to its end…</span>}
        </div>
      </Form>
      {lastTest && !connector.last_test?.stale && <TestOutcome test={lastTest} />}
    </Section>
  );
}
