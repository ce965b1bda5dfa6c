import type { ReactNode } from "react";
import { useAction } from "../../api/action.ts";
import { callAuth } from "../../api/auth.ts";
import { useApi } from "../../api/queries.ts";
import { Button } from "../../components/ui/button.tsx";

/** A button for each OpenID Connect provider, to stand above a password form. */
export function Providers({ destination }: { destination: string }): ReactNode {
  const providers = useApi("/sign-in-options", {}).data?.providers ?? [];
  const start = useAction(async (provider: string) => {
    const body = { provider, callbackURL: destination, errorCallbackURL: "/sign-in" };
    location.assign((await callAuth<{ url: string }>("sign-in/social", body)).url);
  });
  if (providers.length === 0) return null;
  return (
    <div className="flex flex-col gap-2">
      {providers.map(({ id, name }) => (
        <Button key={id} size="lg" loading={start.isPending && start.variables === id} onClick={() => start.mutate(id)}>
          Continue with {name}
        </Button>
      ))}
      <p className="mt-3 flex items-center gap-3 text-faint text-xs before:grow before:border-line before:border-t after:grow after:border-line after:border-t">
        or
      </p>
    </div>
  );
}
