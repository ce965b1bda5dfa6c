import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token, type Tokens } from "marked";
import { PACKAGE_FILES } from "../host/package-files.ts";

export const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(PACKAGE_FILES.root, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

export function tokensOf<Found extends Token>(page: string, ...types: Found["type"][]): Found[] {
  const found: Found[] = [];
  marked.walkTokens(marked.lexer(readFileSync(join(PACKAGE_FILES.root, page), "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token as Found);
  });
  return found;
}

export function examplesOf(page: string, language: string): string[] {
  return tokensOf<Tokens.Code>(page, "code").flatMap(({ lang, text }) => (lang === language ? text : []));
}
