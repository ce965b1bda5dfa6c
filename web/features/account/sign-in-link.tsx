import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

export function SignInLink({ next, children = "Sign in" }: { next?: string; children?: ReactNode }): ReactNode {
  return (
    <Link to="/sign-in" search={{ next }} className="link">
      {children}
    </Link>
  );
}
