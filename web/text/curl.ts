import type { Exchange } from "../../src/core/contracts/answer.ts";

type MaskedRequest = NonNullable<Exchange["request"]>;

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command for a POSIX shell. Each option takes its text literally: none reads a file that a value names. */
export function curlOf({ method, url, headers, body, form }: MaskedRequest): string {
  // curl writes a form's content type itself, with its own boundary.
  const sent = headers.filter(({ name }) => !(form && name.toLowerCase() === "content-type"));
  const fields = (form ?? []).map(({ name, value, file }) =>
    file
      ? `--form ${quote(`${name}=@"${value.replace(/["\\]/g, "\\$&")}"`)}`
      : `--form-string ${quote(`${name}=${value}`)}`,
  );
  return [
    `curl --globoff -X ${method} ${quote(url)}`,
    ...sent.map(({ name, value }) => `-H ${quote(value === "" ? `${name};` : `${name}: ${value}`)}`),
    ...(form || body === null ? fields : [`--data-raw ${quote(body)}`]),
  ].join(" \\\n  ");
}
