import { Link } from "@tanstack/react-router";
import { Check, ChevronRight, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { ButtonLink } from "../../components/ui/button.tsx";
import { cx } from "../../components/ui/class-names.ts";

/** What a project without a suite shows: the quick way to a first run, and the steps of the long one. */
export function FirstSteps(): ReactNode {
  const { params } = useProject();
  const query = { limit: 1 };
  const connectors = useApi("/projects/{project}/connectors", { params, query: { ...query, active: "true" } });
  const datasets = useApi("/projects/{project}/datasets", { params, query });
  const steps = [
    {
      to: "/projects/$project/connectors",
      title: "Connect your system",
      text: "Describe the request, test it, and say where the answer is.",
      done: Boolean(connectors.data?.items.length),
    },
    {
      to: "/projects/$project/datasets",
      title: "Add a dataset",
      text: "Upload questions from a spreadsheet, with expected answers if you have them.",
      done: Boolean(datasets.data?.items.length),
    },
    {
      to: "/projects/$project/runs/new",
      title: "Run it, and approve a baseline",
      text: "Choose evaluators. Every later run then says whether things got worse, and where.",
      done: false,
    },
  ] as const;

  return (
    <div className="mx-auto flex w-full max-w-xl flex-col items-center pt-[6dvh] text-center">
      <h2 className="font-semibold text-2xl tracking-tight">Get your first verdict</h2>
      <p className="mt-2 max-w-md text-balance text-base text-muted">
        Paste a cURL command that calls your AI system, add a few questions, and see the answers scored.
      </p>
      <ButtonLink
        to="/projects/$project/quick-eval"
        params={params}
        variant="primary"
        size="lg"
        icon={Zap}
        className="mt-6"
      >
        Start a quick eval
      </ButtonLink>
      <p className="mt-10 mb-3 text-faint text-xs">Or take it step by step</p>
      <ol className="w-full divide-y overflow-hidden rounded-lg border text-left">
        {steps.map(({ to, title, text, done }, position) => (
          <li key={to}>
            <Link {...{ to, params }} className="flex items-center gap-3.5 px-4 py-3 -outline-offset-2 hover:bg-subtle">
              <span
                className={cx(
                  "grid size-6 shrink-0 place-items-center rounded-full font-medium text-xs",
                  done ? "bg-pass-soft text-pass" : "border border-line-strong text-muted",
                )}
              >
                {done ? <Check role="img" aria-label="Done" className="size-3.5 stroke-[2.5]" /> : position + 1}
              </span>
              <span className="grow">
                <span className="block font-medium">{title}</span>
                <span className="text-muted">{text}</span>
              </span>
              <ChevronRight className="text-faint" />
            </Link>
          </li>
        ))}
      </ol>
    </div>
  );
}
