import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { exporterVariables } from "../../../../src/core/traces/exporter-variables.ts";
import { useAction } from "../../../api/action.ts";
import { api } from "../../../api/api.ts";
import { useProject } from "../../../app/project.ts";
import { StatusChip } from "../../../components/results/status.tsx";
import { CodeBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Card } from "../../../components/ui/page.tsx";

export function FirstTrace(): ReactNode {
  const { params } = useProject();
  const body = { name: "Traces", role: "ingest" } as const;
  const key = useAction(() => api.post("/projects/{project}/api-keys", { params, body }));
  return (
    <Card className="mx-auto mt-4 flex w-full max-w-3xl flex-col gap-4 p-6">
      <div>
        <h2 className="font-semibold text-base">See what your system does in production</h2>
        <p className="mt-1 text-muted">
          Set these variables where your application runs. It needs OpenTelemetry, with its own instrumentation for
          models, OpenInference, OpenLLMetry or Vercel's AI SDK.
        </p>
      </div>
      <CodeBlock label="Variables" text={exporterVariables(location.origin, key.data?.key ?? "YOUR_KEY")} />
      <div className="flex flex-wrap items-center justify-between gap-3">
        {key.data ? (
          <p className="text-muted">The key is shown only this once. It can send traces and do nothing else.</p>
        ) : (
          <Button variant="primary" icon={KeyRound} needs="admin" loading={key.isPending} onClick={() => key.mutate()}>
            Make a key and fill it in
          </Button>
        )}
        <span role="status">
          <StatusChip status="pending">Waiting for the first trace</StatusChip>
        </span>
      </div>
    </Card>
  );
}
