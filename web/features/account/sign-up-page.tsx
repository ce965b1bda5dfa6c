import { type ReactNode, useState } from "react";
import { callAuth } from "../../api/auth.ts";
import { useApi } from "../../api/queries.ts";
import { Form } from "../../components/forms/form.tsx";
import { AccountPage } from "./account-page.tsx";
import { useEnter } from "./enter.ts";
import { NewAccountFields, NO_ACCOUNT, Submit } from "./fields.tsx";
import { Providers } from "./providers.tsx";
import { SignInLink } from "./sign-in-link.tsx";

export function SignUpPage(): ReactNode {
  const options = useApi("/sign-in-options", {}).data;
  const [account, setAccount] = useState(NO_ACCOUNT);
  const signUp = useEnter(() => callAuth("sign-up/email", account).then(() => "/"));
  const footer = (
    <>
      Have an account? <SignInLink />
    </>
  );

  if (options?.open_signup === false) {
    const description = "People join this server by invitation. Ask an admin of your team for a link.";
    return <AccountPage title="Sign-up is closed" description={description} footer={footer} />;
  }
  return (
    <AccountPage title="Create your account" footer={footer}>
      <Providers destination="/" />
      <Form error={signUp.error} onSubmit={signUp.mutate}>
        <NewAccountFields account={account} onAccount={setAccount} />
        <Submit loading={signUp.isPending}>Create account</Submit>
      </Form>
    </AccountPage>
  );
}
