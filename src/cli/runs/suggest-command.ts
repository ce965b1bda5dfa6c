import type { Session } from "../connection/session.ts";
import { DEFAULT_STORE } from "../options.ts";

/** A command to copy, aimed at the same project as this one. */
export function suggestCommand(
  { options: { data, url, project } }: Session,
  command: string,
  ...names: string[]
): string {
  const place = url ? ["--url", url] : data === DEFAULT_STORE ? [] : ["--data", data];
  const words = [...names, ...place, ...(project ? ["--project", project] : [])];
  const quoted = words.map((word) => (/^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return ["plumbline", command, ...quoted].join(" ");
}
