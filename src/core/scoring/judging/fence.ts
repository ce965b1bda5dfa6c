import type { Message } from "../../contracts/answer.ts";

/** Writes the case's text into a prompt, unchanged, between tags that the text cannot close. */
export interface Fence {
  block(name: string, text: string): string;
  /** One block for each text, numbered from 1. */
  numbered(name: string, texts: string[]): string;
  conversation(messages: Message[]): string;
  inline(name: string, text: string): string;
}

/** Each character costs about a token in every tag, so a long marker is used only if the text holds the short one. */
const SHORT_MARKER = 4;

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
function markerFor(text: string): string {
  const draft = text.toLowerCase();
  let marker = hash(draft, 0).slice(0, SHORT_MARKER);
  for (let seed = 1; draft.includes(marker); seed += 1) marker = hash(draft, seed);
  return marker;
}

/** For a user's own prompt, to which nothing but the tags is added. */
export function fencedInPlace(write: (fence: Fence) => string): string {
  return write(fenceWith(markerFor(write(fenceWith("")))));
}

/** The marker is first named where the case begins, so that providers can cache all that comes before. */
export function fenced(layout: Layout): string {
  const sectionsWith = (marker: string): string[] => layout(fenceWith(marker)).flatMap((section) => section || []);
  const marker = markerFor(sectionsWith("").join("\n\n"));
  const sections = sectionsWith(marker);
  const first = sections.findIndex((section) => section.includes(marker));
  if (first >= 0) sections.splice(first, 0, `Real tags end in -${marker}.`);
  return sections.join("\n\n");
}
