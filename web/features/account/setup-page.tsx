import { useLocation } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { callAuth } from "../../api/auth.ts";
import { useApi } from "../../api/queries.ts";
import { useSessionQuery } from "../../app/session.tsx";
import { Form } from "../../components/forms/form.tsx";
import { AccountPage } from "./account-page.tsx";
import { useEnter } from "./enter.ts";
import { NewAccountFields, NO_ACCOUNT, Submit } from "./fields.tsx";
import { tokenIn } from "./links.ts";
import { SignInLink } from "./sign-in-link.tsx";

export function SetupPage(): ReactNode {
  const token = tokenIn(useLocation().hash);
  const options = useApi("/sign-in-options", {}).data;
  const session = useSessionQuery().data;
  const [account, setAccount] = useState(NO_ACCOUNT);
  const setUp = useEnter(() => callAuth("setup", { ...account, token }).then(() => "/"));

  if (options?.needs_setup === false && setUp.isIdle) {
    const description = "It has an owner already, so this link has done its work.";
    return <AccountPage title="This server is set up" description={description} footer={<SignInLink />} />;
  }
  // Whoever came in by the server's sign-in link has shown the same proof already.
  if (!token && session === null) {
    const description = "Open the whole one-time link that the server printed when it started or was deployed.";
    return <AccountPage title="This link is not complete" description={description} />;
  }
  return (
    <AccountPage
      title="Set up Plumbline"
      description="You will be this server's first owner, and can invite the others."
    >
      <Form error={setUp.error} onSubmit={setUp.mutate}>
        <NewAccountFields account={account} onAccount={setAccount} />
        <Submit loading={setUp.isPending}>Create account</Submit>
      </Form>
    </AccountPage>
  );
}
