import { type CapturedForm, splitOnce } from "./captured.ts";

/**
 * The fields of a form that a browser recorded as the text it sent, with the files' bytes left out.
 * `Response.formData()` refuses such text once its line ends have become LF.
 */
export function readMultipart(body: string, contentType: string): CapturedForm | undefined {
  const boundary = /^multipart\/form-data\s*;.*?boundary="?([^";\s]+)/i.exec(contentType)?.[1];
  if (!boundary) return undefined;
  const form: CapturedForm = { text: [], files: [] };
  for (const part of body.split(`--${boundary}`).slice(1)) {
    const lineEnd = part.startsWith("\r\n") ? "\r\n" : "\n";
    const [head, content = ""] = splitOnce(part, lineEnd + lineEnd);
    const [, quoted, bare] = /[; ]name=(?:"([^"]{1,500})"|([^;\s"]{1,500}))/i.exec(head) ?? [];
    const name = quoted ?? bare;
    if (name === undefined) continue;
    if (/[; ]filename\*?=/i.test(head)) form.files.push(name);
    else form.text.push({ name, value: content.endsWith(lineEnd) ? content.slice(0, -lineEnd.length) : content });
  }
  return form.text.length + form.files.length > 0 ? form : undefined;
}
