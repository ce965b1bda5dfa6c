import type { ReactNode } from "react";
import { useUrlState } from "../../app/url-state.ts";
import { type Tab, Tabs } from "../ui/tabs.tsx";

export type Panel = Tab<string> & { content: ReactNode };

export function panel(label: string, content: ReactNode, count?: number): Panel {
  return { value: label.toLowerCase(), label, count, content };
}

/** The body of a result's or a trace's drawer. The open panel is in the address, so it stays from row to row. */
export function DrawerTabs({ label, panels }: { label: string; panels: (Panel | false)[] }): ReactNode {
  const [url, setUrl] = useUrlState();
  const tabs = panels.filter((shown) => shown !== false);
  const open = tabs.find(({ value }) => value === url.tab) ?? tabs[0];
  return (
    <Tabs
      {...{ label, tabs }}
      value={open?.value ?? ""}
      onValue={(tab) => setUrl({ tab })}
      className="min-h-0 grow"
      barClassName="px-5"
      panelClassName="relative flex min-h-0 grow flex-col gap-5 overflow-y-auto p-5 *:shrink-0"
    >
      {open?.content}
    </Tabs>
  );
}
