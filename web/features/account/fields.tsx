import type { ReactNode } from "react";
import { PASSWORD_LENGTH } from "../../../src/core/limits.ts";
import { Field } from "../../components/forms/form.tsx";
import { Input } from "../../components/forms/input.tsx";
import { Button } from "../../components/ui/button.tsx";

interface TextFieldProps {
  value: string;
  onValue(value: string): void;
}

export function EmailField(props: TextFieldProps & { readOnly?: boolean; autoFocus?: boolean }): ReactNode {
  return (
    <Field label="Email" name="email">
      <Input type="email" required autoComplete="username" className="read-only:bg-subtle" {...props} />
    </Field>
  );
}

export function NewPasswordField({ label = "Password", ...input }: TextFieldProps & { label?: string }): ReactNode {
  const { min, max } = PASSWORD_LENGTH;
  return (
    <Field label={label} name="password" hint={`At least ${min} characters.`}>
      <Input type="password" required minLength={min} maxLength={max} autoComplete="new-password" {...input} />
    </Field>
  );
}

export interface NewAccount {
  name: string;
  email: string;
  password: string;
}

export const NO_ACCOUNT: NewAccount = { name: "", email: "", password: "" };

interface NewAccountFieldsProps {
  account: NewAccount;
  onAccount(account: NewAccount): void;
  /** An invitation is for one address. */
  fixedEmail?: boolean;
}

export function NewAccountFields({ account, onAccount, fixedEmail }: NewAccountFieldsProps): ReactNode {
  const bind = (key: keyof NewAccount): TextFieldProps => ({
    value: account[key],
    onValue: (value) => onAccount({ ...account, [key]: value }),
  });
  return (
    <>
      <Field label="Your name" name="name">
        <Input required autoFocus autoComplete="name" maxLength={200} {...bind("name")} />
      </Field>
      <EmailField readOnly={fixedEmail} {...bind("email")} />
      <NewPasswordField {...bind("password")} />
    </>
  );
}

export function Submit({ loading, children }: { loading: boolean; children: ReactNode }): ReactNode {
  return (
    <Button type="submit" variant="primary" size="lg" loading={loading} className="mt-1">
      {children}
    </Button>
  );
}
