const TEXT = String.raw`'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
/** An open quote takes the rest, so that the search never starts again inside it. */
const TOKEN = new RegExp(String.raw`(${TEXT})(\s+(?=['"]))?|['"].*|\b(?:True|False|None)\b`, "gs");
const CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "null" };

/** Respells a list or dict as JSON. pandas saves them in a cell as Python prints them, and NumPy without commas. */
export function jsonOfPython(literal: string): string {
  return literal.replace(TOKEN, (token, text?: string, gap?: string) => {
    if (!text) return CONSTANTS[token] ?? token;
    return `"${text.slice(1, -1).replace(/\\(?:x[\da-f]{2}|U00(?:0[\da-f]|10)[\da-f]{4}|.)|"/gs, respelled)}"${gap ? "," : ""}`;
  });
}

function respelled(written: string): string {
  if (written.length > 2)
    return JSON.stringify(String.fromCodePoint(Number.parseInt(written.slice(2), 16))).slice(1, -1);
  return written === '"' ? '\\"' : written === "\\'" ? "'" : written;
}
