const OPENING = /^\s*```\w*[ \t]*(?=[\r\n])/;
const CLOSING = /(?<=[\r\n])```\s*$/;
const LONGEST_ENDING = 200;

/** Text copied from a chat or a README may still be in its Markdown code fence. */
export function isFenced(start: string): boolean {
  return OPENING.test(start);
}

/** The lines of the fence stay, empty, so that the others keep their numbers. */
export function withoutFence(text: string): string {
  return isFenced(text) ? text.replace(OPENING, emptied).replace(CLOSING, "") : text;
}

/** The same for a stream that `isFenced`, whose `start` has been read already. */
export async function* streamWithoutFence(start: string, whole: AsyncIterable<string>): AsyncGenerator<string> {
  let held = "";
  let isOpen = false;
  for await (const piece of whole) {
    held += piece;
    if (!isOpen && held.length < start.length) continue;
    if (!isOpen) held = held.replace(OPENING, emptied);
    isOpen = true;
    const end = Math.max(held.length - LONGEST_ENDING, 0);
    const cut = held.slice(0, end).isWellFormed() ? end : end - 1;
    yield held.slice(0, cut);
    held = held.slice(cut);
  }
  yield held.replace(CLOSING, "");
}

function emptied(opening: string): string {
  return opening.replace(/[^\r\n]/g, "");
}
