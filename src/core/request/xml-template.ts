import { invalid } from "../errors.ts";
import { isPlaceholder, type Segment } from "./placeholders.ts";
import { type Encoder, plainText, type Template } from "./template.ts";

const NAMED: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;" };
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

const reference = (character: string): string => NAMED[character] ?? `&#${character.charCodeAt(0)};`;

function escaping(escapeText: (text: string) => string): Encoder {
  return (value, { source }) => {
    const text = plainText(value);
    if (NOT_IN_XML.test(text)) {
      throw invalid("invalid_xml_value", `The value of {{${source}}} has a control character, which XML cannot carry.`);
    }
    return escapeText(text);
  };
}

/** A parser would turn a bare CR into a line feed and, in an attribute, line breaks and tabs into spaces. */
const ENCODERS = {
  text: escaping((text) => text.replace(/[&<>"'\r]/g, reference)),
  tag: escaping((text) => text.replace(/[&<>"'\r\n\t]/g, reference)),
  cdata: escaping((text) => text.replace(/[\]>\r]/g, (character) => `]]>${reference(character)}<![CDATA[`)),
};

export function xmlTemplate(segments: Segment[]): Template {
  let context: keyof typeof ENCODERS = "text";
  return segments.map((segment) => {
    if (isPlaceholder(segment)) return { placeholder: segment, encode: ENCODERS[context] };
    for (const [token] of segment.matchAll(/<!\[CDATA\[|\]\]>|[<>]/g)) {
      if (context === "cdata") context = token === "]]>" ? "text" : "cdata";
      else if (token.startsWith("<")) context = token === "<" ? "tag" : "cdata";
      else context = "text";
    }
    return segment;
  });
}
