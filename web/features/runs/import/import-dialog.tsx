import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { SavedSuite } from "../../../../src/client/quick-eval.ts";
import { environmentNames } from "../../../../src/core/credentials/environment.ts";
import type { ImportedSuite } from "../../../../src/core/importers/promptfoo/index.ts";
import { counted, shortened } from "../../../../src/core/text.ts";
import { useAction } from "../../../api/action.ts";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { FileDrop } from "../../../components/forms/file-drop.tsx";
import { Field, Form } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Dialog } from "../../../components/overlays/dialog.tsx";
import { Button, ButtonLink } from "../../../components/ui/button.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { Warnings } from "../../connectors/warnings.tsx";
import { type ChosenFiles, configCandidates, importFiles, withFiles } from "./chosen-files.ts";
import { type ImportProgress, saveSuites } from "./save-suites.ts";

const TITLE = "Import from promptfoo";
const OWN_JUDGE = "own";
const SHOWN_NOTES = 200;

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const { params } = useProject();
  const form = useId();
  const [chosen, setChosen] = useState<{ files: ChosenFiles; config?: string }>({ files: new Map() });
  const [environment, setEnvironment] = useState<Record<string, string>>({});
  const [judge, setJudge] = useState(OWN_JUDGE);
  const [progress] = useState<ImportProgress>(() => new Map());
  const judges = useApiList("/projects/{project}/judges", { params }).data ?? [];
  const reading = useMutation({
    mutationFn: (given: Required<typeof chosen>) => importFiles(given.files, given.config),
  });
  const suites = (reading.data?.suites ?? []).map((each) =>
    each.suite.judge && judge !== OWN_JUDGE ? { ...each, suite: { ...each.suite, judge } } : each,
  );
  const saving = useAction(() => saveSuites(params.project, suites, environment, progress), { inlineError: true });

  function choose(files: ChosenFiles, config = configCandidates(files)[0]): void {
    setChosen({ files, config });
    saving.reset();
    for (const each of progress.values()) each.saved = undefined;
    if (config) reading.mutate({ files, config });
  }

  if (saving.data) return <Imported suites={saving.data} onClose={onClose} />;
  const candidates = configCandidates(chosen.files);
  const notes = (reading.data?.notes ?? []).map(({ place, message }) => `${place}: ${message}`);
  const more = notes.length > SHOWN_NOTES ? [`And ${counted(notes.length - SHOWN_NOTES, "more note")}.`] : [];
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        type="submit"
        form={form}
        variant="primary"
        loading={reading.isPending || saving.isPending}
        disabledReason={suites.length > 0 ? undefined : "Choose a configuration first."}
      >
        Import
      </Button>
    </>
  );
  const description =
    "It makes a suite, with its connector and dataset, and sends the first case to test the connector.";
  return (
    <Dialog size="lg" title={TITLE} {...{ description, footer, onClose }}>
      <Form id={form} error={saving.error} onSubmit={() => saving.isPending || saving.mutate()}>
        <div className="grid gap-3 sm:grid-cols-2">
          <FileDrop
            label="Drop or choose files"
            hint="promptfooconfig.yaml, and the files that it names"
            multiple
            onFiles={(files) => choose(withFiles(chosen.files, files))}
          />
          <FileDrop
            label="Choose their folder"
            hint="It is read in this browser, and no code in it is run"
            multiple
            folder
            onFiles={(files) => choose(withFiles(new Map(), files))}
          />
        </div>
        {chosen.files.size > 0 && !chosen.config && (
          <Notice tone="fail">Add the configuration, as YAML or JSON.</Notice>
        )}
        {candidates.length > 1 && (
          <Field label="Configuration">
            <Select
              options={candidates.map((path) => ({ value: path, label: path }))}
              value={chosen.config ?? ""}
              onValue={(config) => choose(chosen.files, config)}
            />
          </Field>
        )}
        {reading.error && <Notice tone="fail">{reading.error.message}</Notice>}
        {suites.map((imported) => (
          <Summary key={imported.suite.name} imported={imported} />
        ))}
        {judges.length > 0 && suites.some(({ suite }) => suite.judge) && (
          <Field label="Judge">
            <Select
              options={[
                { value: OWN_JUDGE, label: "The configuration's" },
                ...judges.map(({ id, name }) => ({ value: id, label: name })),
              ]}
              value={judge}
              onValue={setJudge}
            />
          </Field>
        )}
        {environmentNames(JSON.stringify(suites.map(({ suite }) => suite))).map(({ name, fallback }) => (
          <Field key={name} label={`Value of ${name}`} optional={fallback !== undefined}>
            <Input
              mono
              type={/URL|BASE|HOST/.test(name) ? "text" : "password"}
              autoComplete="off"
              required={fallback === undefined}
              placeholder={fallback}
              value={environment[name] ?? ""}
              onValue={(value) => setEnvironment({ ...environment, [name]: value })}
            />
          </Field>
        ))}
        <Warnings title="What differs from promptfoo" warnings={[...notes.slice(0, SHOWN_NOTES), ...more]} />
      </Form>
    </Dialog>
  );
}

function Summary({ imported: { suite, cases, blocked } }: { imported: ImportedSuite }): ReactNode {
  return (
    <Notice title={suite.name}>
      {counted(cases.length, "case")} for {shortened(suite.connector.url, 120)}.
      {blocked > 0 && ` ${counted(blocked, "case")} cannot pass until you replace what was not imported.`}
    </Notice>
  );
}

function Imported({ suites, onClose }: { suites: SavedSuite[]; onClose(): void }): ReactNode {
  const { params } = useProject();
  const nextStep = ({ id, connector, problem }: SavedSuite): ReactNode =>
    problem ? (
      <ButtonLink to="/projects/$project/connectors" params={params} search={{ edit: connector }}>
        Open its connector
      </ButtonLink>
    ) : (
      <ButtonLink to="/projects/$project/runs/new" params={params} search={{ suite: id }} variant="primary">
        Run it
      </ButtonLink>
    );
  return (
    <Dialog size="lg" title={TITLE} footer={<Button onClick={onClose}>Done</Button>} onClose={onClose}>
      <div className="flex flex-col gap-3">
        {suites.map((suite) => (
          <Notice
            key={suite.id}
            tone={suite.problem ? "warn" : "pass"}
            title={`${suite.name} is saved`}
            action={nextStep(suite)}
          >
            {suite.problem
              ? `The test of its connector failed. ${suite.problem} The suite has its own copy of the request. To change that, correct and activate the draft connector, then choose it under Edit suite.`
              : "Its connector answered, and is active."}
          </Notice>
        ))}
      </div>
    </Dialog>
  );
}
