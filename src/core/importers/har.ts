import * as z from "zod";
import { decodeValue, encodePairs } from "../request/url-encoding.ts";
import {
  blankRequest,
  type CapturedRequest,
  FORM_ENCODED,
  findHeader,
  implyHeader,
  type ListedRequest,
  type RecordedReply,
} from "./captured.ts";
import { listOf, text } from "./lenient.ts";
import { readMultipart } from "./multipart.ts";
import { withFrames } from "./recording/socket.ts";

const pair = z.object({ name: text, value: text });

const requestSchema = z.object({
  method: text,
  url: text,
  headers: listOf(pair),
  cookies: listOf(pair),
  bodySize: z.number().catch(0),
  postData: z
    .object({ mimeType: text, text, encoding: text, params: listOf(pair.extend({ fileName: text })) })
    .optional()
    .catch(undefined),
});
type HarRequest = z.output<typeof requestSchema>;

const responseSchema = z.object({
  status: z.number().catch(0),
  headers: listOf(pair),
  cookies: listOf(pair),
  content: z.object({ mimeType: text, text, encoding: text }).optional().catch(undefined),
});

const frameSchema = z.object({ type: text, opcode: z.number().catch(1), data: text });

const entrySchema = z.object({
  request: requestSchema,
  response: responseSchema.optional().catch(undefined),
  /** Chrome's addition to the format. */
  _webSocketMessages: listOf(frameSchema),
});

const MOST_READ_CHARACTERS = 1_000_000;

export function listHar(entries: unknown[]): ListedRequest[] {
  return listOf(entrySchema)
    .parse(entries)
    .map(({ request, response, _webSocketMessages: frames }) => ({
      name: request.url.split(/[?#]/, 1).join("").split("/").findLast(Boolean) ?? "",
      method: request.method || "GET",
      url: request.url,
      hasBody: Boolean(request.postData?.text || request.postData?.params.length || frames.length),
      read: () =>
        /^wss?:/i.test(request.url) ? withFrames(readEntry(request), textsSent(frames)) : readEntry(request),
      reply: response && readReply(response),
    }));
}

function textsSent(frames: z.output<typeof frameSchema>[]): string[] {
  return frames.filter(({ type, opcode }) => type === "send" && opcode === 1).map(({ data }) => data);
}

function readReply({ status, headers, cookies, content }: z.output<typeof responseSchema>): RecordedReply {
  const setCookies = cookies.map(({ name, value }) => ({ name: "set-cookie", value: `${name}=${value}` }));
  const body = (): string => {
    if (!content || content.text.length > MOST_READ_CHARACTERS) return "";
    if (/^(?:image|font|audio|video)\/|script|css/.test(content.mimeType)) return "";
    if (content.encoding !== "base64") return content.text;
    const encoded = content.text.replace(/[^A-Za-z\d+/]/g, "");
    if (encoded.length % 4 === 1) return "";
    return new TextDecoder().decode(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
  };
  return { status, headers: [...headers, ...setCookies], body };
}

function readEntry({ method, url, headers, cookies, postData, bodySize }: HarRequest): CapturedRequest {
  const request = { ...blankRequest(method || "GET", url), headers: [...headers] };
  if (cookies.length > 0)
    implyHeader(request, "Cookie", cookies.map(({ name, value }) => `${name}=${value}`).join("; "));
  if (postData?.encoding === "base64") {
    request.warnings.push("The body was recorded as binary data and is left out.");
  } else if (postData && (postData.text || postData.params.length > 0)) {
    readBody(request, postData);
  } else if (bodySize > 0) {
    request.warnings.push("The request had a body, but the file does not hold it. Save the HAR file with content.");
  }
  return request;
}

function readBody(request: CapturedRequest, { mimeType, text, params }: NonNullable<HarRequest["postData"]>): void {
  const contentType = findHeader(request, "content-type")?.value || mimeType || (text ? "" : FORM_ENCODED);
  if (contentType) implyHeader(request, "Content-Type", contentType);
  if (/^multipart\/form-data/i.test(contentType) && params.length > 0) {
    // Chrome gives no file name, only this word in place of the bytes.
    const isFile = ({ fileName, value }: (typeof params)[number]): boolean => fileName !== "" || value === "(binary)";
    const listed = {
      text: params.filter((param) => !isFile(param)),
      files: params.filter(isFile).map(({ name }) => name),
    };
    request.form = readMultipart(text, contentType) ?? listed;
  } else {
    // Some tools record the fields as they were sent and others decoded, which an escape in them gives away.
    const decoded = (written: string): string => (/%[\da-f]{2}/i.test(written) ? decodeValue(written) : written);
    request.body =
      text || encodePairs(params.map(({ name, value }) => ({ name: decoded(name), value: decoded(value) })));
  }
}
