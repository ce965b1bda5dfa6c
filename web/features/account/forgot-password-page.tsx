import { type ReactNode, useState } from "react";
import { useAction } from "../../api/action.ts";
import { callAuth } from "../../api/auth.ts";
import { useApi } from "../../api/queries.ts";
import { Form } from "../../components/forms/form.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { AccountPage } from "./account-page.tsx";
import { EmailField, Submit } from "./fields.tsx";
import { SignInLink } from "./sign-in-link.tsx";

export function ForgotPasswordPage(): ReactNode {
  return (
    <AccountPage title="Reset your password" footer={<SignInLink>Back to sign in</SignInLink>}>
      <Loaded query={useApi("/sign-in-options", {})}>
        {({ password_reset_by_mail }) =>
          password_reset_by_mail ? (
            <AskByMail />
          ) : (
            <Notice title="This server sends no mail">
              Ask whoever runs it for a reset link. They can make one from the command line.
            </Notice>
          )
        }
      </Loaded>
    </AccountPage>
  );
}

function AskByMail(): ReactNode {
  const [email, setEmail] = useState("");
  const ask = useAction(() => callAuth("request-password-reset", { email }), { inlineError: true });
  if (ask.isSuccess) {
    return (
      <Notice tone="pass" title="Check your mail">
        If {email} has an account, a link to set a new password is on its way.
      </Notice>
    );
  }
  return (
    <Form error={ask.error} onSubmit={ask.mutate}>
      <EmailField autoFocus value={email} onValue={setEmail} />
      <Submit loading={ask.isPending}>Send me a link</Submit>
    </Form>
  );
}
