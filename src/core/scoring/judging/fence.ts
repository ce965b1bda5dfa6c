import type { Message } from "../../contracts/answer.ts";

/** Writes the case's text into a prompt, unchanged, between tags that the text cannot close. */
export interface Fence {
  block(name: string, text: string): string;
  /** One block for each text, numbered from 1. */
  numbered(name: string, texts: string[]): string;
  conversation(messages: Message[]): string;
  inline(name: string, text: string): string;
}

/** Every tag pays for the marker in tokens, so it is one letter unless a text has something like a tag of its own. */
const PLAIN_MARKER = "q";
const LIKE_A_TAG = /[<＜﹤‹〈⟨]|&lt|&#|\[\/|\btags?\b/i;
const SHORT_MARKER = 4;

type Sections = (string | false)[];
export type Layout = (fence: Fence) => Sections;

/** `see` is given each text on its way in. */
function fenceWith(marker: string, see = (text: string): string => text): Fence {
  const block = (name: string, text: string, number?: number): string =>
    `<${name}-${marker}${number ? ` number="${number}"` : ""}>\n${see(text)}\n</${name}-${marker}>`;
  return {
    block,
    numbered: (name, texts) => texts.map((text, index) => block(name, text, index + 1)).join("\n"),
    conversation(messages) {
      let turn = 0;
      return messages.map(({ role, content }) => block(role, content, role === "assistant" ? ++turn : 0)).join("\n");
    },
    inline: (name, text) => `<${name}-${marker}>${see(text)}</${name}-${marker}>`,
  };
}

/** FNV-1a. It only has to vary with the text: that the marker is absent from it is checked. */
function hash(text: string, seed: number): string {
  let state = 0x811c9dc5 ^ seed;
  for (let at = 0; at < text.length; at += 1) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return (state >>> 0).toString(16).padStart(8, "0");
}

/** The marker comes from the text itself, so that equal cases give equal prompts, which can be cached. */
function markerFor(write: (fence: Fence) => string): string {
  let hasTags = false;
  const see = (text: string): string => {
    hasTags ||= LIKE_A_TAG.test(text);
    return text;
  };
  const draft = write(fenceWith("", see)).toLowerCase();
  if (!hasTags && !draft.includes(`-${PLAIN_MARKER}`)) return PLAIN_MARKER;
  let marker = hash(draft, 0).slice(0, SHORT_MARKER);
  for (let seed = 1; draft.includes(marker); seed += 1) marker = hash(draft, seed);
  return marker;
}

/** For a user's own prompt, to which nothing but the tags is added. */
export function fencedInPlace(write: (fence: Fence) => string): string {
  return write(fenceWith(markerFor(write)));
}

/** The marker is first named where the case begins, so that providers can cache all that comes before. */
export function fenced(layout: Layout): string {
  const sectionsWith = (fence: Fence): string[] => layout(fence).flatMap((section) => section || []);
  const marker = markerFor((fence) => sectionsWith(fence).join("\n\n"));
  const sections = sectionsWith(fenceWith(marker));
  const first = sections.findIndex((section) => section.includes(`-${marker}`));
  if (first >= 0) sections.splice(first, 0, `Real tags end in -${marker}.`);
  return sections.join("\n\n");
}
