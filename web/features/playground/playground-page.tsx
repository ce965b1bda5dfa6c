import { MessagesSquare, RotateCcw, Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Connector } from "../../../src/core/contracts/connector.ts";
import { readAgain, useApiList } from "../../api/queries.ts";
import { useProject } from "../../app/project.ts";
import { useUrlState } from "../../app/url-state.ts";
import { SampleVariables } from "../../components/calls/sample-variables.tsx";
import { Select } from "../../components/forms/input.tsx";
import { Disclosure } from "../../components/ui/blocks.tsx";
import { Button, ButtonLink } from "../../components/ui/button.tsx";
import { Notice } from "../../components/ui/notice.tsx";
import { Page } from "../../components/ui/page.tsx";
import { EmptyState, Loaded, Skeleton } from "../../components/ui/states.tsx";
import { SampleDocuments } from "../connectors/sample/sample-documents.tsx";
import { callOf, useTestSample } from "../connectors/sample/test-sample.ts";
import { useChat } from "./chat.ts";
import { Composer } from "./composer.tsx";
import { Asked, showFromTop, TurnView } from "./turn.tsx";
import { type Opened, TurnPanel } from "./turn-panel.tsx";

const TITLE = "Playground";

export function PlaygroundPage(): ReactNode {
  const { params } = useProject();
  const [url] = useUrlState();
  const connectors = useApiList("/projects/{project}/connectors", { params });
  const active = connectors.data?.filter((each) => each.active) ?? [];
  // A chat stays with its connector, even once that is inactive or deleted.
  const [last, setLast] = useState<Connector>();
  const wanted = url.connector ?? last?.id;
  const listed = connectors.data?.find(({ id }) => id === wanted);
  const connector = listed ?? (last && last.id === wanted ? last : active[0]);
  if (connector !== last) setLast(connector);
  if (connector) return <ConnectorChat key={connector.id} connector={connector} active={active} />;
  const actions = (
    <>
      <ButtonLink to="/projects/$project/quick-eval" params={params} variant="primary" icon={Zap} needs="admin">
        Start a quick eval
      </ButtonLink>
      <ButtonLink to="/projects/$project/connectors" params={params}>
        Open Connectors
      </ButtonLink>
    </>
  );
  return (
    <Page title={TITLE}>
      <Loaded query={connectors}>
        {() => (
          <EmptyState icon={MessagesSquare} title="No active connector" action={actions}>
            Connect your AI system first. Then you can chat with it here, and score what it says.
          </EmptyState>
        )}
      </Loaded>
    </Page>
  );
}

function ConnectorChat({ connector, active }: { connector: Connector; active: Connector[] }): ReactNode {
  const [, setUrl] = useUrlState();
  const { turns, sending, restart } = useChat(connector.id);
  const [opened, setOpened] = useState<Opened>();
  const sample = useTestSample();
  const { call, problem } = callOf(sample, connector);

  const isActive = active.includes(connector);
  const closed = isActive ? undefined : `${connector.name} is no longer active, so nothing more can be sent to it.`;

  async function send(input: string): Promise<boolean> {
    const turn = await sending.mutateAsync({ ...call, input }).catch(() => void readAgain());
    return Boolean(turn?.reply.answer);
  }

  function startAgain(): void {
    setOpened(undefined);
    restart();
  }

  const actions = (
    <>
      <Select
        aria-label="Connector"
        value={connector.id}
        options={(isActive ? active : [connector, ...active]).map(({ id, name }) => ({ value: id, label: name }))}
        onValue={(id) => setUrl({ connector: id })}
        className="w-44 sm:w-56"
      />
      <Button icon={RotateCcw} disabled={turns.length === 0 || sending.isPending} onClick={startAgain}>
        New chat
      </Button>
    </>
  );
  const panel = (
    <TurnPanel
      key={turns[0]?.reply.conversation.id}
      connector={connector}
      opened={opened}
      onClose={() => setOpened(undefined)}
    />
  );

  return (
    <Page title={TITLE} width="narrow" actions={actions} aside={panel}>
      <div className="grow">
        {turns.length === 0 && !sending.isPending && (
          <EmptyState icon={MessagesSquare} title={`Chat with ${connector.name}`}>
            Messages go out as they would in a run. Score any answer, or add it to a dataset. The chat itself is not
            saved.
          </EmptyState>
        )}
        <ol aria-label="Conversation" aria-live="polite" className="flex flex-col gap-4">
          {turns.map((turn) => (
            <TurnView key={turn.number} turn={turn} onAction={(action) => setOpened({ turn, action })} />
          ))}
          {sending.isPending && (
            <li ref={showFromTop} aria-busy className="flex flex-col gap-3">
              <Asked text={sending.variables.input} />
              <Skeleton className="h-9 w-2/3 rounded-md" />
            </li>
          )}
        </ol>
      </div>
      <Composer sending={sending.isPending} error={sending.error} problem={closed ?? problem} onSend={send}>
        {closed && <Notice tone="warn">{closed} Activate it under Connectors, or choose another.</Notice>}
        {!connector.uses_input && (
          <Notice tone="warn">
            This connector's request has no {"{{input}}"}, so your message is not part of what is sent. Edit the
            request, and put {"{{input}}"} where the question goes.
          </Notice>
        )}
        {connector.variables.length > 0 && (
          <Disclosure summary="Variables" defaultOpen>
            <div className="-m-1 grid max-h-[30dvh] @2xl:grid-cols-2 gap-3 overflow-y-auto p-1">
              <SampleVariables names={connector.variables} {...sample.bind("variables")} />
            </div>
          </Disclosure>
        )}
        {connector.file_columns.length > 0 && (
          <Disclosure summary="Documents" defaultOpen>
            <div className="-m-1 grid max-h-[30dvh] gap-3 overflow-y-auto p-1">
              <SampleDocuments columns={connector.file_columns} {...sample.bind("files")} />
            </div>
          </Disclosure>
        )}
      </Composer>
    </Page>
  );
}
