import { AppError } from "../errors.ts";
import { jsonTemplate } from "./json-template.ts";
import { parseTemplate, type Segment } from "./placeholders.ts";
import { percentEncoded, plainText, type Template, templateOf } from "./template.ts";
import { xmlTemplate } from "./xml-template.ts";

export const DEFAULT_BODY = '{"input": "{{input}}"}';

export interface BodyTemplate {
  template: Template;
  contentType: string;
}

/** The content type decides how values are escaped. Without one, the template's first character does. */
export function bodyTemplate(source: string, declaredType: string | undefined): BodyTemplate {
  const segments = parseTemplate(source);
  const contentType = declaredType || (opensAsJson(segments) ? "application/json" : otherType(source));
  const mediaType = contentType.split(";")[0]?.trim().toLowerCase() ?? "";
  if (/[/+]json$|[/-]json-[\d.]+$/.test(mediaType)) return { contentType, template: jsonTemplate(segments) };
  if (/[/+]xml$/.test(mediaType)) return { contentType, template: xmlTemplate(segments) };
  if (mediaType === "application/x-www-form-urlencoded" && !opensAsJson(segments)) {
    return { contentType, template: templateOf(segments, percentEncoded) };
  }
  return { contentType, template: textTemplate(segments) };
}

/** Browsers and cURL send JSON under other content types, and forms carry it in fields: it is escaped all the same. */
export function textTemplate(segments: Segment[]): Template {
  try {
    if (opensAsJson(segments)) return jsonTemplate(segments);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
  }
  return templateOf(segments, plainText);
}

function opensAsJson([first]: Segment[]): boolean {
  return typeof first === "string" && /^\s*[[{]/.test(first);
}

function otherType(source: string): string {
  return source.startsWith("<?xml") ? "application/xml" : "text/plain; charset=utf-8";
}
