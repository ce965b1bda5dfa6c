import {
  type ComponentProps,
  createContext,
  type ReactNode,
  useContext,
  useId,
  useLayoutEffect,
  useState,
} from "react";
import { messageOf } from "../../../src/core/errors.ts";
import { adviceOf, explain, issuesOf } from "../../api/problems.ts";
import { cx } from "../ui/class-names.ts";
import { Notice } from "../ui/notice.tsx";

const FormContext = createContext<{ error: unknown; labels: Map<string, string> } | null>(null);

interface FormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  /** What the last submission threw. Each of its issues shows under the `Field` of that name. */
  error?: unknown;
  onSubmit(): void;
}

export function Form({ error, onSubmit, className, children, ...form }: FormProps): ReactNode {
  const [labels] = useState(() => new Map<string, string>());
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
      <FormContext value={{ error, labels }}>{children}</FormContext>
      {error ? <FormError key={messageOf(error)} message={explain(error, labels)} /> : null}
    </form>
  );
}

export function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function FormError({ message }: { message: string }): ReactNode {
  return (
    <div ref={bringIntoView} className="scroll-my-4 whitespace-pre-line">
      <Notice tone="fail">{message}</Notice>
    </div>
  );
}

/** Tells the form what the screen calls a path of its request, and gives the last submission's issue at that path. */
export function usePlace(name: string | undefined, label: ReactNode): string | undefined {
  const { error, labels } = useContext(FormContext) ?? {};
  useLayoutEffect(() => {
    if (name && typeof label === "string") labels?.set(name, label);
  }, [labels, name, label]);
  const isMine = (path: string): boolean => path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
  const issue = issuesOf(error).find(({ path }) => isMine(path));
  return issue && labels && adviceOf(issue, labels);
}

/** `usePlace` for a place that has no `Field`, such as one item of a list of ticks. */
export function Place({ name, label }: { name: string; label: string }): null {
  usePlace(name, label);
  return null;
}

/** For an error that is shown apart from the form's own. `within` is the key under which its request held the form. */
export function useExplained(error: unknown, within: string): string {
  const labels = [...(useContext(FormContext)?.labels ?? [])];
  return explain(error, new Map([...labels, ...labels.map(([path, label]) => [`${within}.${path}`, label] as const)]));
}

const FieldNameContext = createContext<string | undefined>(undefined);

/** For a control that scales its value: replaces what the server says of the unscaled one. */
export function useOwnAdvice(advice: string | undefined): void {
  const name = useContext(FieldNameContext);
  usePlace(name && `${name}%`, advice);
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
  const issue = usePlace(name, label);
  const message = error ?? issue;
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
      <FieldContext value={control}>
        <FieldNameContext value={name}>{children}</FieldNameContext>
      </FieldContext>
      {note && (
        <p id={`${id}-note`} className={cx("wrap-anywhere text-xs", message ? "text-fail" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}
