import type { ComponentProps, ReactNode } from "react";
import { Input } from "../../../components/forms/input.tsx";

interface SecretInputProps extends ComponentProps<typeof Input> {
  value: string;
  /** The server has a value, which an empty field keeps. */
  stored: boolean;
}

/** A shell variable that an import left in a value is shown, since it has yet to be replaced. */
export function SecretInput({ stored, placeholder, ...input }: SecretInputProps): ReactNode {
  return (
    <Input
      mono
      type={input.value.includes("${") ? "text" : "password"}
      autoComplete="new-password"
      placeholder={stored ? "Stored. Type to replace" : placeholder}
      {...input}
    />
  );
}
