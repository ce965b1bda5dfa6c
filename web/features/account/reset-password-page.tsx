import { useLocation } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { callAuth } from "../../api/auth.ts";
import { Form } from "../../components/forms/form.tsx";
import { toast } from "../../components/overlays/toast.tsx";
import { AccountPage } from "./account-page.tsx";
import { useEnter } from "./enter.ts";
import { NewPasswordField, Submit } from "./fields.tsx";
import { tokenIn } from "./links.ts";
import { SignInLink } from "./sign-in-link.tsx";

export function ResetPasswordPage(): ReactNode {
  const token = tokenIn(useLocation().hash);
  const [newPassword, setNewPassword] = useState("");
  const reset = useEnter(async () => {
    await callAuth("reset-password", { token, newPassword });
    toast("Your password is changed. Sign in with it.");
    return "/sign-in";
  });
  const footer = <SignInLink>Back to sign in</SignInLink>;

  if (!token) {
    const description = "Copy all of it, or ask for a new one.";
    return <AccountPage title="This link is not complete" description={description} footer={footer} />;
  }
  return (
    <AccountPage title="Set a new password" footer={footer}>
      <Form error={reset.error} onSubmit={reset.mutate}>
        <NewPasswordField label="New password" value={newPassword} onValue={setNewPassword} />
        <Submit loading={reset.isPending}>Set password</Submit>
      </Form>
    </AccountPage>
  );
}
