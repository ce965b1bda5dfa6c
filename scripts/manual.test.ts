import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../package.json" with { type: "json" };
import { createProgram } from "../src/cli/program.ts";
import { suiteFileSchema } from "../src/cli/suite/schema.ts";
import { expandEnvironment } from "../src/core/credentials/environment.ts";
import { checkDefinition } from "../src/core/scoring/index.ts";
import { examplesOf, PAGES, tokensOf } from "../src/testing/manual.ts";

// Every example is checked here. Those that need only the demo assistant also run, in e2e/cli/manual.test.ts.

const URL = "https://bot.example.com";
const everyExample = (language) => PAGES.flatMap((page) => examplesOf(page, language).map((text) => [page, text]));

/** An example shows only the part of a suite that its section is about. */
function wholeSuite(part) {
  if (Array.isArray(part)) return wholeSuite({ dataset: { cases: part } });
  if (part.response || part.signing) return wholeSuite({ connector: { url: URL, ...part } });
  return { name: "manual", dataset: "cases.csv", ...part };
}

test.each(everyExample("yaml").filter(([, text]) => !text.startsWith("# .github")))(
  "a suite in %s is valid (%$)",
  (_page, text) => {
    const environment = Object.fromEntries(
      [...text.matchAll(/\$\{(\w+)/g)].map(([, name]) => [name, /_URL$/.test(name) ? URL : "value"]),
    );
    const { suite, issues } = expandEnvironment(wholeSuite(parse(text)), environment);
    expect(issues).toEqual([]);
    for (const evaluator of suiteFileSchema.parse(suite).evaluators) {
      if (typeof evaluator === "object") expect(checkDefinition(evaluator).warnings).toEqual([]);
    }
  },
);

test.each(everyExample("json"))("the JSON in %s is valid (%$)", (_page, text) => {
  const value = JSON.parse(text);
  expect(value.id && value.type ? checkDefinition(value).warnings : []).toEqual([]);
});

test.each(PAGES)("the commands, options and scripts in %s exist", (page) => {
  const code = tokensOf(page, "code", "codespan").map(({ text }) => text);
  const unknown = [];
  for (const [, script] of code.join("\n").matchAll(/\bnpm run ([\w:-]+)/g)) {
    if (!manifest.scripts[script]) unknown.push(script);
  }
  for (const [line, rest] of code.join("\n").matchAll(/(?:^\s*|bin\/)plumbline(?:\.js)? ([a-z].*)/gm)) {
    const [name, second] = rest.split(" ");
    const program = createProgram();
    const command = program.commands.find((one) => one.name() === name);
    const options = [program, command, command?.commands.find((one) => one.name() === second)].flatMap(
      (one) => one?.options.map(({ long }) => long) ?? [],
    );
    if (!command || (rest.match(/(?<= )--[\w-]+/g) ?? []).some((flag) => !options.includes(flag))) unknown.push(line);
  }
  expect(unknown).toEqual([]);
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const anchorOf = ({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = tokensOf(page, "link", "image").filter(({ href }) => {
    if (/^(https?|mailto):/.test(href)) return false;
    const [path, anchor] = href.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !tokensOf(target, "heading").map(anchorOf).includes(anchor));
  });
  expect(broken.map(({ href }) => href)).toEqual([]);
});
