const POWERSHELL_SIGN = /^\s*PS [A-Z]:\\|\s`[ \t]*\n|[[{]\\?`"|\$env:\w|\s'[[{\s]+\\"/;
const POSIX_SIGN = /\s\$'|\\\n|'\\''|'"'"'/;
const PIECE = /'((?:[^']|'')*)'|"((?:[^"`]|`.|"")*)"|\$env:(\w+)|\s--%(?=\s)|['"].*/gs;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** A command that is quoted for PowerShell, quoted for a POSIX shell. Any other stays as it is. */
export function fromPowerShell(command: string): string {
  const sign = command.search(POWERSHELL_SIGN);
  // After an opening single quote, the sign may be someone's text.
  if (sign < 0 || command.slice(0, sign).split("'").length % 2 === 0 || POSIX_SIGN.test(command)) return command;
  return command.replace(PIECE, (piece, single?: string, double?: string, variable?: string) => {
    if (single !== undefined) return quoted(asPassed(single.replaceAll("''", "'")));
    if (double !== undefined)
      return double
        .split(/(?<!`)\$(?:env:)?([A-Za-z_]\w*)/)
        .map(expanded)
        .join("");
    return variable ? `\${${variable}}` : piece.replace(/^\s--%/, "");
  });
}

/** Every second part is a variable's name. */
function expanded(part: string, index: number): string {
  if (index % 2 === 1) return `\${${part}}`;
  return quoted(asPassed(part.replace(/`(.)|""/gs, (_, escaped = '"') => ESCAPES[escaped] ?? escaped)));
}

/** Windows PowerShell passes quotes on unescaped, so people put a backslash before each, which cURL never sees. */
function asPassed(text: string): string {
  return /(?<!\\)"/.test(text)
    ? text
    : text.replace(/\\+"?/g, (run) => (run.endsWith('"') ? `${"\\".repeat((run.length - 1) >> 1)}"` : run));
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
