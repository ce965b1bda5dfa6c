import { invalid } from "../../errors.ts";

const PIECE_BYTES = 65_536;

/** Decodes in pieces of bounded size, whatever the size of the chunks that arrive. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  let line = 1;
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw undecodable(encoding, line + linesBeforeFault(piece, encoding));
    }
  };
  for await (const chunk of bytes) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const text = decode(chunk.subarray(start, start + PIECE_BYTES));
      line += countLineBreaks(text);
      yield text;
    }
  }
  yield decode();
}

/** `signature` holds a file's first bytes, one in each character. */
export function encodingOfMark(signature: string): string | undefined {
  if (signature.startsWith("\xEF\xBB\xBF")) return "utf-8";
  if (signature.startsWith("\xFF\xFE")) return "utf-16le";
  return signature.startsWith("\xFE\xFF") ? "utf-16be" : undefined;
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false });
  } catch {
    throw invalid("unknown_encoding", `"${encoding}" is not an encoding. Use a name such as utf-8 or windows-1252.`);
  }
}

function linesBeforeFault(piece: Uint8Array | undefined, encoding: string): number {
  // A piece may start inside a character, which is no fault.
  const text = new TextDecoder(encoding).decode(piece).replace(/^\uFFFD{1,3}/, "");
  return countLineBreaks(text.slice(0, Math.max(text.indexOf("\uFFFD"), 0)));
}

function undecodable(encoding: string, line: number): Error {
  const fix = 'Save the file as UTF-8 ("CSV UTF-8" in Excel), or state its encoding, such as windows-1252.';
  return invalid("undecodable_text", `Line ${line} has bytes that are not valid ${encoding.toUpperCase()}. ${fix}`);
}

function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}
