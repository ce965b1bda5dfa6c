import { invalid, tooLarge } from "../../errors.ts";
import { formatMegabytes, LIMITS } from "../../limits.ts";
import type { ListedRequest } from "../captured.ts";
import { cmdWords, isForCmd } from "./cmd-words.ts";
import { readOptions, splitAtNext } from "./options.ts";
import { fromPowerShell } from "./powershell.ts";
import { methodOf, readCurlRequest, urlOf } from "./request.ts";
import { CURL_PROGRAM, type CurlCall, shellCalls } from "./shell-words.ts";

/** Browsers also copy all of a page's requests at once, so there may be several. */
export function listCurl(pasted: string): ListedRequest[] {
  if (pasted.length > LIMITS.requestBytes) {
    throw tooLarge("import_too_large", `The command is over the limit of ${formatMegabytes(LIMITS.requestBytes)}.`);
  }
  const unixLines = pasted.replace(/\r\n?/g, "\n");
  const isCmd = isForCmd(unixLines);
  const script = isCmd ? unixLines.slice(unixLines.search(/\bcurl\b/i)) : withoutDecoration(fromPowerShell(unixLines));
  if (!/\bcurl\b/i.test(script)) throw notCurl(script);
  const shellWarnings: string[] = [];
  const calls = isCmd ? cmdCalls(script) : shellCalls(script, shellWarnings);
  if (calls.length === 0) throw notCurl(script);
  const requests = calls.flatMap(({ words, input }) =>
    splitAtNext(readOptions(words)).map((options) => ({ options, input })),
  );
  return requests.map(({ options, input }, index) => {
    const method = methodOf(options);
    const read: ListedRequest["read"] = () => {
      const request = readCurlRequest(options, input);
      return { ...request, warnings: [...shellWarnings, ...request.warnings] };
    };
    return { name: `Command ${index + 1}`, method, url: urlOf(options), hasBody: method !== "GET", read };
  });
}

const QUOTED = /\$'[^'\\]*(?:\\.[^'\\]*)*'|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"|\\['"]/;
const CODE_FENCE = /^```\w*$/;
const PROMPT = /^[ \t]{0,20}(?:[$%>!]|(?:PS )?[A-Z]:\\[^>\n]{0,200}>) ?(?=curl\b)/;
/** Also PowerShell's, and with the spaces that a web page leaves around it. */
const CONTINUATION = /(?<=\s)([\\`])[ \t\u00A0]*\n[ \u00A0]*/;
/** An editor may curl the quotes around one value and leave the others straight. */
const CURLY_VALUE = /(?<=(?:\s--?[\w-]{1,30}|curl)\s)(?:[“”][^“”"]*[“”]|‘[^'‘]*?’)(?=\s|$)/;
const DECORATION = new RegExp(
  `(${QUOTED.source})|(${CURLY_VALUE.source})|${CODE_FENCE.source}|${PROMPT.source}|${CONTINUATION.source}|(\u00A0)`,
  "gms",
);

/** Takes away what documentation, chats and editors put around a command, and leaves quoted text alone. */
function withoutDecoration(pasted: string): string {
  // Inside straight quotes, curly ones are part of someone's text.
  const script = /['"]/.test(pasted)
    ? pasted
    : pasted.replace(/(?<!\p{L})[‘’]|[‘’](?!\p{L})/gu, "'").replace(/[“”]/g, '"');
  return script.replace(DECORATION, (_, quoted?: string, curly?: string, continued?: string, space?: string) => {
    if (curly) return curly.replace(/^.|.$/g, curly.startsWith("‘") ? "'" : '"');
    return quoted ?? (continued ? "\\\n" : space ? " " : "");
  });
}

function cmdCalls(script: string): CurlCall[] {
  const commands: string[][] = [[]];
  for (const word of cmdWords(script)) {
    if (["&", "&&", "|"].includes(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.filter(([program = ""]) => CURL_PROGRAM.test(program)).map((words) => ({ words: words.slice(1) }));
}

function notCurl(script: string): Error {
  const isOtherCopy = /Invoke-(?:WebRequest|RestMethod)|\bfetch\(/i.test(script);
  const message = isOtherCopy
    ? 'This was copied as PowerShell or fetch. Choose "Copy as cURL" instead.'
    : "This is not a cURL command, a HAR file or a Postman collection.";
  return invalid("invalid_import", message);
}
