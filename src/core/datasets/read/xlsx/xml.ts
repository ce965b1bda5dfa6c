/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";
import { AppError, messageOf } from "../../../errors.ts";
import { LIMITS } from "../../../limits.ts";
import { damagedWorkbook, type ZipEntry } from "./zip.ts";

export type Attributes = Record<string, string | undefined>;

/** Element names come without their namespace prefix. */
export interface XmlListener {
  open?(name: string, attributes: () => Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const PIECE_BYTES = 65_536;
const LONGEST_TOKEN = LIMITS.caseBytes * 2;

/** Parses a part piece by piece, pausing after each so that the caller can take what the listener has gathered. */
export function* scanXml(part: ZipEntry, listener: XmlListener): Generator<void> {
  let sinceLastTag = 0;
  const parser = new Parser()
    .on("openTag", (name, attributes, decode) => {
      sinceLastTag = 0;
      listener.open?.(localName(name), () => decodeValues(attributes(), decode));
    })
    .on("closeTag", (name) => listener.close?.(localName(name)))
    .on("text", (text, decode) => listener.text?.(decodeEntities(text, decode)))
    .on("cdata", (text) => listener.text?.(text));
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });
  try {
    for (const bytes of part.read()) {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
        const text = decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true });
        sinceLastTag += text.length;
        if (sinceLastTag > LONGEST_TOKEN) throw damagedWorkbook("a cell or tag is over the limit of 1 MB");
        parser.write(text);
        yield;
      }
    }
    parser.end();
  } catch (error) {
    throw error instanceof AppError ? error : damagedWorkbook(messageOf(error).split("\n")[0] ?? "");
  }
}

export function readXml(part: ZipEntry | undefined, listener: XmlListener): void {
  if (part) Array.from(scanXml(part, listener));
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** The parser's own decoder cuts characters beyond U+FFFF, such as emoji, to 16 bits. */
function decodeEntities(text: string, decode: (text: string) => string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:#(x[\da-f]+|\d+)|\w+);/gi, (entity, code?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : decode(entity),
  );
}

function decodeValues(attributes: Record<string, string>, decode: (text: string) => string): Attributes {
  for (const name in attributes) attributes[name] = decodeEntities(attributes[name] as string, decode);
  return attributes;
}
