import { type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { createContext, type ReactNode, useContext } from "react";
import type { Me } from "../../src/core/contracts/identity.ts";
import { api } from "../api/api.ts";
import { callAuth } from "../api/auth.ts";
import { SESSION_KEY } from "../api/queries.ts";
import { toast } from "../components/overlays/toast.tsx";
import { Loaded } from "../components/ui/states.tsx";
import { signInAddress } from "../features/account/links.ts";
import { Redirect } from "./redirect.tsx";
import { formatUrlState } from "./url-state.ts";

export type Session = Me & { user: NonNullable<Me["user"]> };

async function readSession(): Promise<Session | null> {
  // This also renews the cookie, and answers a stranger without an error.
  if (!(await callAuth("get-session"))) return null;
  const me = await api.get("/me", {});
  return me.user && { ...me, user: me.user };
}

export const SESSION_QUERY = { queryKey: SESSION_KEY, queryFn: readSession, staleTime: 60_000 };

/** `null` while nobody is signed in. */
export function useSessionQuery(): UseQueryResult<Session | null> {
  return useQuery(SESSION_QUERY);
}

const SessionContext = createContext<Session | null>(null);

/** The signed-in person with their organizations, below `SignedIn`. */
export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs SignedIn around it.");
  return session;
}

/** Sends a stranger to sign in, and then back here. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useSessionQuery()}>
      {(session) => (session ? <SessionContext value={session}>{children}</SessionContext> : <ToSignIn />)}
    </Loaded>
  );
}

function ToSignIn(): ReactNode {
  const { search, hash } = signInAddress(useLocation().href);
  return <Redirect href={`/sign-in${formatUrlState(search)}${hash && `#${hash}`}`} />;
}

/** Ends with a fresh load, so that nothing of this person's stays in memory: of the sign-in page, or of this one. */
export function useSignOut({ stay = false } = {}): () => void {
  const { mutate } = useMutation({
    mutationFn: () => callAuth("sign-out", {}),
    onSuccess: () => (stay ? location.reload() : location.assign("/sign-in")),
    onError: (error) => toast(error.message, "fail"),
  });
  return () => mutate();
}
