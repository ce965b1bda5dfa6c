const FUNCTION = /^(?:function\s*\w*\s*\(([^)]*)\)|\(([^)]*)\)\s*=>|(\w+)\s*=>)\s*(.*)$/s;
const STEP = /\??\.at\((-?\d+)\)|\??\.([A-Za-z_$][\w$]*)|(?:\?\.)?\[\s*(?:(\d+)|"([^"\\]*)"|'([^'\\"]*)')\s*\]/gy;

/** The path that a `transformResponse` reads, if reading one is all that it does. It is never run. */
export function answerPath(code: string): { path: string; isText: boolean } | undefined {
  const [, classic, arrow, bare, body = code] = FUNCTION.exec(code.trim()) ?? [];
  const [json, text] = (classic ?? arrow ?? bare ?? "json, text").split(",").map((name) => name.trim());
  let expression = body
    .trim()
    .replace(/^\{\s*return\b(.*?);?\s*\}$/s, "$1")
    .trim()
    .replace(/;$/, "")
    .replace(/^\((.*)\)$/s, "$1")
    .trim();
  // Of a whole result, only the output is scored. An error beside it would decide whether it is.
  const output = /^\{\s*output\s*:\s*([^,]*?)\s*(?:,(?!.*\b(?:error|output|isRefusal)\b).*)?\}$/s.exec(expression)?.[1];
  expression = (output ?? expression).replace(`JSON.parse(${text})`, json ?? "");
  // A reply with no answer is an error here, so an empty one to fall back on changes nothing that is scored.
  expression = expression.replace(/(?:\|\||\?\?)\s*(?:""|'')$/, "").trimEnd();
  if (expression === text) return { path: "$", isText: true };
  if (!json || !expression.startsWith(json)) return undefined;
  const rest = expression.slice(json.length);
  const steps = [...rest.matchAll(STEP)];
  if (steps.map(([step]) => step).join("") !== rest || rest.endsWith(".length")) return undefined;
  const path = steps.map(([, last, dotted, index, double, single]) => {
    const name = dotted ?? double ?? single;
    return name === undefined ? `[${last ?? index}]` : /^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `["${name}"]`;
  });
  return { path: path.join("").replace(/^\./, "") || "$", isText: false };
}
