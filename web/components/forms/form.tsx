import { type ComponentProps, createContext, type ReactNode, useContext, useId } from "react";
import { messageOf } from "../../../src/core/errors.ts";
import { issuesOf } from "../../api/problems.ts";
import { cx } from "../ui/class-names.ts";
import { Notice } from "../ui/notice.tsx";

const FormErrorContext = createContext<unknown>(null);

interface FormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  /** What the last submission threw. Each of its issues shows under the `Field` of that name. */
  error?: unknown;
  onSubmit(): void;
}

export function Form({ error, onSubmit, className, children, ...form }: FormProps): ReactNode {
  return (
    <form
      {...form}
      className={cx("flex flex-col gap-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        // React events bubble through portals, so a dialog's form would also submit the one behind it.
        event.stopPropagation();
        onSubmit();
      }}
    >
      <FormErrorContext value={error}>{children}</FormErrorContext>
      {error ? <FormError key={messageOf(error)} error={error} /> : null}
    </form>
  );
}

export function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function FormError({ error }: { error: unknown }): ReactNode {
  return (
    <div ref={bringIntoView} className="scroll-my-4 whitespace-pre-line">
      <Notice tone="fail">{messageOf(error)}</Notice>
    </div>
  );
}

type ControlProps = Pick<ComponentProps<"input">, "id" | "aria-describedby" | "aria-invalid">;
const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the `Field` around it. */
export function useFieldControl(): ControlProps {
  return useContext(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  /** The path in the request body, such as `connector.url`, whose issues belong here. */
  name?: string;
  hint?: ReactNode;
  error?: string | undefined;
  optional?: boolean;
  /** Sits at the far end of the label's line. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Field({ label, name, hint, error, optional, aside, className, children }: FieldProps): ReactNode {
  const id = useId();
  const issues = issuesOf(useContext(FormErrorContext));
  const isMine = (path: string): boolean => path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
  const message = error ?? issues.find((issue) => isMine(issue.path))?.message;
  const note = message ?? hint;
  const control = { id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": Boolean(message) };
  return (
    <div className={cx("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-baseline gap-1.5">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-faint text-xs">Optional</span>}
        {aside && <span className="ml-auto text-xs">{aside}</span>}
      </div>
      <FieldContext value={control}>{children}</FieldContext>
      {note && (
        <p id={`${id}-note`} className={cx("wrap-anywhere text-xs", message ? "text-fail" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}
