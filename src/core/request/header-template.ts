import { invalid } from "../errors.ts";
import { parseTemplate } from "./placeholders.ts";
import { type Encoder, plainText, type Template, templateOf } from "./template.ts";

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const OF_THE_CONNECTION =
  /^(?:host|content-length|accept-encoding|transfer-encoding|connection|keep-alive|upgrade|expect|te)$/i;

/** The runtime sets these itself; a copy from another request would be wrong. */
export function isConnectionHeader(name: string): boolean {
  return OF_THE_CONNECTION.test(name);
}

/** Servers decode other bytes in different ways, so the endpoint would not see the case's text. */
const asHeaderText: Encoder = (value, { source }) => {
  const text = plainText(value);
  if (!/[^\t -~]/.test(text)) return text;
  const what = /[\r\n]/.test(text) ? "a line break" : "a character outside printable ASCII";
  throw invalid(
    "invalid_header_value",
    `The value of {{${source}}} has ${what}, which a header cannot carry. Send it in the body or the query.`,
  );
};

export function headerTemplate(name: string, value: string): Template {
  if (!NAME.test(name)) {
    throw invalid(
      "invalid_header",
      `"${name}" is not a header name. Use letters, digits and hyphens, with no colon or space.`,
    );
  }
  const trimmed = value.trim();
  if (/[^\t -~\u00a0-\uffff]/.test(trimmed)) {
    throw invalid("invalid_header", `The value of ${name} has a line break or another control character.`);
  }
  return templateOf(parseTemplate(trimmed), asHeaderText);
}
