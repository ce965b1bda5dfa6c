const ARROW = /\s=>|=>\s/g;
/** Code has arrows of its own: in backticks, in brackets, and in a function such as `x => x + 1` or `(a) => {`. */
const CODE = new RegExp(
  [
    "`[^`]{1,500}`",
    String.raw`(?<=\w)\((?:[^()]|\([^()]{0,200}\)){1,500}\)`,
    String.raw`(?<![\w'’])([a-z_$]\w{0,30}) => \1(?:\s?[-+*/%<>]|\s?[=!]==?|[.[]\w)`,
    String.raw`(?<![\w)])\((?:([a-z_$]\w{0,30})(?:, ?\w{1,30}){0,9})?\) => (?:\{|\2\s?[-+*/%<>.[])`,
  ].join("|"),
  "g",
);

/** `question`, `question => expected answer`, or the two with a tab between them. */
export function splitTypedLine(line: string): [question: string, expected: string] {
  const cut = (at: number, length: number): [string, string] => [
    line.slice(0, at).trim(),
    line.slice(at + length).trim(),
  ];
  const tab = line.indexOf("\t", line.search(/\S/));
  if (tab >= 0) return cut(tab, 1);
  const prose = line.replace(CODE, (code) => "_".repeat(code.length));
  const arrows = Array.from(prose.matchAll(ARROW), ({ index }) => index);
  const arrow = arrows.find((at) => /[?？]/.test(prose.slice(Math.max(at - 2, 0), at))) ?? arrows[0];
  return arrow === undefined ? [line.trim(), ""] : cut(arrow, 3);
}
