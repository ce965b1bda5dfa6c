import { History } from "lucide-react";
import type { ReactNode } from "react";
import type { Evaluator, EvaluatorDefinition, EvaluatorVersion } from "../../../../src/core/contracts/evaluator.ts";
import { asText, type Json } from "../../../../src/core/json.ts";
import { usePagedList } from "../../../api/paged-list.tsx";
import { useApiList } from "../../../api/queries.ts";
import { useProject } from "../../../app/project.ts";
import { Part } from "../../../components/overlays/drawer.tsx";
import { Disclosure, JsonBlock, TextBlock } from "../../../components/ui/blocks.tsx";
import { Button } from "../../../components/ui/button.tsx";
import { Chip } from "../../../components/ui/chip.tsx";
import { Card } from "../../../components/ui/page.tsx";
import { Loaded } from "../../../components/ui/states.tsx";
import { Time } from "../../../components/ui/time.tsx";
import { DiffText } from "../../compare/diff-text.tsx";
import { diffWords, type Stretch } from "../../compare/word-diff.ts";
import { AgreementList } from "../agreement.tsx";
import { EVALUATOR } from "../evaluator-menu.tsx";

interface VersionsProps {
  evaluator: Evaluator;
  onRestore(definition: EvaluatorDefinition): void;
}

export function Versions({ evaluator, onRestore }: VersionsProps): ReactNode {
  const { params } = useProject();
  const versions = usePagedList(`${EVALUATOR}/versions`, { params: { ...params, evaluator: evaluator.id } });
  return (
    <div className="flex flex-col gap-3">
      <p className="text-muted">Each save is a version. A run keeps the one that it started with.</p>
      <Loaded query={versions}>
        {(items) =>
          items.map((item, index) => (
            <VersionCard
              key={item.version}
              item={item}
              before={items[index + 1]}
              onRestore={item.version === evaluator.version ? undefined : () => onRestore(item.definition)}
            />
          ))
        }
      </Loaded>
      {versions.more}
    </div>
  );
}

interface VersionCardProps {
  item: EvaluatorVersion;
  before: EvaluatorVersion | undefined;
  /** The current version has none. */
  onRestore: (() => void) | undefined;
}

function VersionCard({ item, before, onRestore }: VersionCardProps): ReactNode {
  const title = `Version ${item.version}`;
  return (
    <Card role="group" aria-label={title} className="flex flex-col gap-3">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <h2 className="font-semibold text-base">{title}</h2>
        {!onRestore && <Chip tone="accent">Current</Chip>}
        {before?.fingerprint === item.fingerprint && <Chip>Scores as before</Chip>}
        <span className="grow text-muted">
          {item.created_by}, <Time at={item.created_at} />
        </span>
        {onRestore && (
          <Button
            size="sm"
            icon={History}
            needs="member"
            tooltip="Loads it into the form, to try and save."
            onClick={onRestore}
          >
            Restore
          </Button>
        )}
      </div>
      {before && <Changes before={settingsOf(before.definition)} after={settingsOf(item.definition)} />}
      <Disclosure summary="JSON">
        <JsonBlock label={`${title} as JSON`} value={item.definition} />
      </Disclosure>
    </Card>
  );
}

function settingsOf({ config, ...fields }: EvaluatorDefinition): Map<string, string> {
  const settings = Object.entries(config ?? {}).map(([key, value]): [string, Json] => [`config.${key}`, value]);
  return new Map([...Object.entries(fields), ...settings].map(([key, value]) => [key, asText(value ?? "")]));
}

function Changes({ before, after }: { before: Map<string, string>; after: Map<string, string> }): ReactNode {
  return [...new Set([...after.keys(), ...before.keys()])].map((key) => {
    const [was = "", is = ""] = [before.get(key), after.get(key)];
    return (
      was !== is && (
        <Part key={key} title={key}>
          <TextBlock label={key} text={is} className="font-mono text-xs/5">
            <Change was={was} is={is} />
          </TextBlock>
        </Part>
      )
    );
  });
}

function Change({ was, is }: { was: string; is: string }): ReactNode {
  const replaced: Stretch[] = [
    { side: "base", text: was },
    { side: "both", text: was && is && (`${was}${is}`.includes("\n") ? "\n" : " → ") },
    { side: "candidate", text: is },
  ];
  const isProse = was.includes(" ");
  return <DiffText stretches={(isProse && diffWords(was, is)) || replaced} />;
}

export function AgreementByVersion({ evaluator }: { evaluator: Evaluator }): ReactNode {
  const { params } = useProject();
  const agreement = useApiList("/projects/{project}/agreement", { params, query: { evaluator: evaluator.id } });
  const versions = useApiList(`${EVALUATOR}/versions`, { params: { ...params, evaluator: evaluator.id } });
  const versionOf = (fingerprint: string): number =>
    versions.data?.find((version) => version.fingerprint === fingerprint)?.version ?? 0;
  return (
    <Loaded query={versions}>
      {() => (
        <Loaded query={agreement}>
          {(items) => (
            <AgreementList
              items={items
                .toSorted((a, b) => versionOf(b.fingerprint) - versionOf(a.fingerprint))
                .map((item) => ({
                  ...item,
                  title: versionOf(item.fingerprint)
                    ? `Version ${versionOf(item.fingerprint)}`
                    : "Another definition with this ID",
                  note: item.fingerprint === evaluator.fingerprint ? "Current" : undefined,
                }))}
            />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}
