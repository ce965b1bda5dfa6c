import { shortened } from "../../text.ts";

const EXCERPT_LENGTH = 200;

/** Text short enough for a reason. The whole of it is in the result. */
export function excerpt(text: string): string {
  return shortened(text, EXCERPT_LENGTH);
}

export function quoted(text: string): string {
  return `"${excerpt(text)}"`;
}

export function quotedList(texts: string[]): string {
  const shown = texts.slice(0, 10).map(quoted).join(", ");
  return texts.length > 10 ? `${shown} and ${texts.length - 10} more` : shown;
}
