import { useQuery } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { ReplyOf } from "../../../src/client/client.ts";
import { api } from "../../api/api.ts";
import { callAuth } from "../../api/auth.ts";
import { useSessionQuery, useSignOut } from "../../app/session.tsx";
import { Form } from "../../components/forms/form.tsx";
import { Button } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Loaded } from "../../components/ui/states.tsx";
import { AccountPage } from "./account-page.tsx";
import { useEnter } from "./enter.ts";
import { NewAccountFields, NO_ACCOUNT, Submit } from "./fields.tsx";
import { tokenIn } from "./links.ts";
import { Providers } from "./providers.tsx";
import { SignInLink } from "./sign-in-link.tsx";

type Invitation = ReplyOf<"POST", "/invitations/preview"> & { token: string };

export function InvitationPage(): ReactNode {
  const token = tokenIn(useLocation().hash) ?? "";
  const session = useSessionQuery();
  const preview = useQuery({
    queryKey: ["invitation", token],
    queryFn: async () => ({ ...(await api.post("/invitations/preview", { body: { token } })), token }),
    enabled: token !== "",
    staleTime: "static",
  });

  if (!token || preview.error) {
    const description = preview.error?.message ?? "The link is not complete. Copy all of it, or ask for a new one.";
    return <AccountPage title="This invitation cannot be used" description={description} footer={<SignInLink />} />;
  }
  return (
    <Loaded query={preview}>
      {(invitation) => (
        <Loaded query={session}>
          {(me) => (me ? <Accept invitation={invitation} email={me.user.email} /> : <Join invitation={invitation} />)}
        </Loaded>
      )}
    </Loaded>
  );
}

function headingOf({ organization, role }: Invitation): { title: string; description: string } {
  const article = role === "admin" || role === "owner" ? "an" : "a";
  return { title: `Join ${organization.name}`, description: `You are invited as ${article} ${role}.` };
}

const startIn = ({ organization }: Invitation): string => `/?organization=${organization.id}`;

function Join({ invitation }: { invitation: Invitation }): ReactNode {
  const { href } = useLocation();
  const [account, setAccount] = useState({ ...NO_ACCOUNT, email: invitation.email });
  const join = useEnter(() =>
    callAuth("sign-up/email", { ...account, invitation: invitation.token }).then(() => startIn(invitation)),
  );
  const footer = (
    <>
      Have an account? <SignInLink next={href} />
    </>
  );
  return (
    <AccountPage {...headingOf(invitation)} footer={footer}>
      <Providers destination={href} />
      <Form error={join.error} onSubmit={join.mutate}>
        <NewAccountFields account={account} onAccount={setAccount} fixedEmail />
        <Submit loading={join.isPending}>Create account and join</Submit>
      </Form>
    </AccountPage>
  );
}

function Accept({ invitation, email }: { invitation: Invitation; email: string }): ReactNode {
  const accept = useEnter(() =>
    api.post("/invitations/accept", { body: { token: invitation.token } }).then(() => startIn(invitation)),
  );
  const signOut = useSignOut({ stay: true });
  return (
    <AccountPage {...headingOf(invitation)}>
      {email === invitation.email ? (
        <Form error={accept.error} onSubmit={accept.mutate}>
          <Submit loading={accept.isPending}>Accept the invitation</Submit>
        </Form>
      ) : (
        <>
          <Notice tone="warn">
            The invitation is for {invitation.email}, and you are signed in as {email}.
          </Notice>
          <Button size="lg" onClick={signOut}>
            Sign out to continue
          </Button>
        </>
      )}
    </AccountPage>
  );
}
