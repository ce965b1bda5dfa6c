import { setTimeout as sleep } from "node:timers/promises";
import type { Drafting, Drafts } from "../../core/contracts/drafting.ts";
import { isActive } from "../../core/contracts/run-status.ts";
import type { JudgeRequest } from "../mocks/judge-dialects.ts";
import type { Tenant } from "../server/server.ts";

/** A model that drafts from a passage's first sentence, and asks for its last two words. `null` for any other request. */
export function draftFor({ prompt }: Pick<JudgeRequest, "prompt">): string | null {
  if (prompt.startsWith("Judge whether the passages answer")) return '{"reason":"They do not say.","verdict":"silent"}';
  const quote = /<passage-\w+>\n(.+?\.)\s/.exec(prompt)?.[1];
  if (!quote) return null;
  const words = quote.slice(0, -1).split(" ");
  if (prompt.startsWith("Write one question")) return JSON.stringify({ question: `Who insures ${words[1]}?` });
  return JSON.stringify({
    quote,
    question: `${words.slice(0, -2).join(" ")} how long?`,
    answer: words.slice(-2).join(" "),
  });
}

export async function untilDrafted({ api, project }: Tenant, id: string): Promise<Drafting & { drafts: Drafts }> {
  const params = { project, drafting: id };
  for (;;) {
    const drafting = await api.get("/projects/{project}/draftings/{drafting}", { params });
    if (!isActive(drafting.status)) {
      return { ...drafting, drafts: await api.get("/projects/{project}/draftings/{drafting}/drafts", { params }) };
    }
    await sleep(50);
  }
}
