/** A way of writing characters, which `text.replace(pattern, decode)` undoes. */
export interface Escaping {
  /** What every escape starts with. */
  marker: string;
  pattern: RegExp;
  decode(sequence: string): string;
}

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };

export const ESCAPINGS: Escaping[] = [
  { marker: "\\", pattern: /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, decode: (sequence) => JSON.parse(`"${sequence}"`) },
  // One UTF-8 character: a byte and its continuation bytes.
  { marker: "%", pattern: /%[\da-f]{2}(?:%[89ab][\da-f]){0,3}/gi, decode: decodePercent },
  { marker: "&", pattern: /&(?:amp|lt|gt|quot|apos|#\d{2,5}|#x[\da-fA-F]{2,4});/g, decode: decodeEntity },
];

function decodePercent(sequence: string): string {
  return new URLSearchParams(`=${sequence}`).get("") ?? sequence;
}

function decodeEntity(sequence: string): string {
  return ENTITIES[sequence] ?? String.fromCodePoint(Number(`0${sequence.slice(2, -1)}`));
}

/** Maps the given offsets in the decoded text back to `text`, in one pass over it. */
export function originalOffsets(text: string, escaping: Escaping, offsets: number[]): (offset: number) => number {
  const originals = new Map<number, number>();
  const escapes = text.matchAll(escaping.pattern);
  let next = escapes.next().value;
  let shift = 0;
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    for (; next && next.index - shift < offset; next = escapes.next().value) {
      shift += next[0].length - escaping.decode(next[0]).length;
    }
    originals.set(offset, offset + shift);
  }
  return (offset) => originals.get(offset) ?? offset;
}
