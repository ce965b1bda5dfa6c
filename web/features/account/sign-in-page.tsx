import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { callAuth } from "../../api/auth.ts";
import { useApi } from "../../api/queries.ts";
import { useUrlState } from "../../app/url-state.ts";
import { Field, Form } from "../../components/forms/form.tsx";
import { Input } from "../../components/forms/input.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { AccountPage } from "./account-page.tsx";
import { useEnter } from "./enter.ts";
import { EmailField, Submit } from "./fields.tsx";
import { destinationOf } from "./links.ts";
import { Providers } from "./providers.tsx";

/** The code comes from the address, so it picks a sentence of ours and is never shown itself. */
function explain(code: string): string {
  if (code === "link_expired") return "That link has expired or was used already. Sign in, or ask for a new one.";
  if (code === "account_not_linked") {
    return "That email already has an account. Sign in with its password, then link the provider in Settings.";
  }
  return "Signing in with the provider did not work. If you have no account yet, ask an admin for an invitation.";
}

export function SignInPage(): ReactNode {
  const [url] = useUrlState();
  const options = useApi("/sign-in-options", {}).data;
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const destination = destinationOf(url.next && url.next + location.hash, location.origin);
  const signIn = useEnter(() => callAuth("sign-in/email", { email, password }).then(() => destination));

  const footer = options?.open_signup ? (
    <>
      New here?{" "}
      <Link to="/sign-up" className="link">
        Create an account
      </Link>
    </>
  ) : (
    options && "No account yet? Ask an admin of your team for an invitation."
  );
  const forgot = (
    <Link to="/forgot-password" className="text-muted hover:text-ink">
      Forgot it?
    </Link>
  );

  return (
    <AccountPage title="Sign in" footer={!options?.needs_setup && footer}>
      {url.error && <Notice tone="fail">{explain(url.error)}</Notice>}
      {options?.needs_setup && (
        <Notice title="This server has no owner yet">
          Open the one-time link that it printed when it started or was deployed.
        </Notice>
      )}
      <Providers destination={destination} />
      <Form error={signIn.error} onSubmit={signIn.mutate}>
        <EmailField autoFocus value={email} onValue={setEmail} />
        <Field label="Password" name="password" aside={forgot}>
          <Input type="password" required autoComplete="current-password" value={password} onValue={setPassword} />
        </Field>
        <Submit loading={signIn.isPending}>Sign in</Submit>
      </Form>
    </AccountPage>
  );
}
