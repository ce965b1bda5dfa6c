import { invalid } from "../../errors.ts";

const CMD_SIGN = /\s\^"|\s\^[ \t]*\n|\^\\\^"|\s"[[{]+""\w/;

/** Whether it is quoted for Windows `cmd`. A caret inside a POSIX shell's single quotes is no sign of that. */
export function isForCmd(command: string): boolean {
  const sign = command.search(CMD_SIGN);
  return sign >= 0 && !/\s\$?'/.test(command.slice(0, sign));
}

/** The arguments that a program gets: `cmd` removes its carets, and then the C runtime splits the line. */
export function cmdWords(command: string): string[] {
  // Browsers put a caret before every special character and double every backslash, quoted or not.
  const isFromBrowser = command.includes('^"');
  const escapes = isFromBrowser ? /\^[ \t]*\n(\n?)|\^(.)/g : /\^[ \t]*\n(\n?)|\^(.)|"[^"\n]*"/g;
  const line = command.replace(escapes, (whole, lineBreak?: string, escaped?: string) => lineBreak ?? escaped ?? whole);
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  for (const [token] of line.matchAll(/\\+"?|""?|\s|[^\\"\s]+/g)) {
    if (!isQuoted && /^\s$/.test(token)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    word ??= "";
    if (token === '""' && isQuoted) {
      word += '"';
    } else if (token.endsWith('"') && token !== '""') {
      const backslashes = token.length - 1;
      word += "\\".repeat(backslashes >> 1);
      if (backslashes % 2 === 1) word += '"';
      else isQuoted = !isQuoted;
    } else if (token !== '""') {
      word += isFromBrowser ? token.replaceAll("\\\\", "\\") : token;
    }
  }
  if (isQuoted) throw invalid("invalid_import", "A double quote is left open. Copy the whole command again.");
  return word === undefined ? words : [...words, word];
}
