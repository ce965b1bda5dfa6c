import { useNavigate } from "@tanstack/react-router";
import { useEffect, useState } from "react";

/** Goes to the address that it was first given. The router's `Navigate` goes again on every render, without end. */
export function Redirect({ href }: { href: string }): null {
  const navigate = useNavigate();
  const [target] = useState(href);
  useEffect(() => void navigate({ href: target, replace: true }), [navigate, target]);
  return null;
}
