import type { Message } from "../../contracts/answer.ts";

/** Writes the case's text into a prompt, unchanged, between tags that the text cannot close. */
export interface Fence {
  block(name: string, text: string): string;
  /** One block for each text, numbered from 1. */
  numbered(name: string, texts: string[]): string;
  conversation(messages: Message[]): string;
  inline(name: string, text: string): string;
}

type Sections = (string | false)[];
export type Layout = (fence: Fence) => Sections;

function fenceWith(marker: string): Fence {
  const block = (name: string, text: string, number?: number): string =>
    `<${name}-${marker}${number ? ` number="${number}"` : ""}>\n${text}\n</${name}-${marker}>`;
  return {
    block,
    numbered: (name, texts) => texts.map((text, index) => block(name, text, index + 1)).join("\n"),
    conversation(messages) {
      let turn = 0;
      return messages.map(({ role, content }) => block(role, content, role === "assistant" ? ++turn : 0)).join("\n");
    },
    inline: (name, text) => `<${name}-${marker}>${text}</${name}-${marker}>`,
  };
}

/** FNV-1a. It only has to vary with the text: that the marker is absent from it is checked. */
function hash(text: string, seed: number): string {
  let state = 0x811c9dc5 ^ seed;
  for (let at = 0; at < text.length; at += 1) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return (state >>> 0).toString(16).padStart(8, "0");
}

/** The marker comes from the text itself, so that equal cases give equal prompts, which can be cached. */
export function fenced(layout: Layout): { prompt: string; marker: string } {
  const render = (marker: string): string => layout(fenceWith(marker)).filter(Boolean).join("\n\n");
  const draft = render("").toLowerCase();
  for (let seed = 0; ; seed += 1) {
    const marker = hash(draft, seed);
    if (!draft.includes(marker)) return { prompt: render(marker), marker };
  }
}
