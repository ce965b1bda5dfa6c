import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { signInAddress } from "./links.ts";

export function SignInLink({ next, children = "Sign in" }: { next?: string; children?: ReactNode }): ReactNode {
  return (
    <Link to="/sign-in" {...signInAddress(next)} className="link">
      {children}
    </Link>
  );
}
