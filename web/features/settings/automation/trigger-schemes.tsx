import type { ReactNode } from "react";
import type { Trigger, TriggerScheme } from "../../../../src/core/contracts/automation.ts";
import { ShownOnce } from "../parts/shown-once.tsx";

export const SCHEMES: Record<TriggerScheme, { name: string; hint: string; setUp: string }> = {
  token: {
    name: "Bearer token",
    hint: "One line of curl, from any CI job or script.",
    setUp:
      "Send it as a bearer token. The call only starts a run: to hold a release until the verdict, have CI call plumbline run with an API key.",
  },
  github: {
    name: "GitHub",
    hint: "A repository's webhook. Every event that you pick there starts a run.",
    setUp: "In the repository's Settings → Webhooks, paste the URL as the payload URL, and the secret.",
  },
  standard: {
    name: "Standard Webhooks",
    hint: "Signed deliveries, accepted for five minutes.",
    setUp: "Give both to the sender, which signs each delivery as Standard Webhooks.",
  },
};

export type TriggerWithSecret = Trigger & { secret: string };

export function TriggerSecret({ trigger, onClose }: { trigger: TriggerWithSecret; onClose(): void }): ReactNode {
  const { scheme, url, secret } = trigger;
  const command = `curl -X POST ${url} \\\n  -H "Authorization: Bearer ${secret}"`;
  return (
    <ShownOnce
      title="Copy the trigger's secret"
      description={`It is shown only this once. ${SCHEMES[scheme].setUp}`}
      values={[
        ["URL", url],
        ["Secret", secret],
      ]}
      example={scheme === "token" ? ["Start a run", command] : undefined}
      onClose={onClose}
    />
  );
}
