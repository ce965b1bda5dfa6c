import { existsSync } from "node:fs";
import { glob } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { stringify } from "yaml";
import { conflict } from "../../core/errors.ts";
import {
  type ConfigFolder,
  casesFile,
  type ImportedSuite,
  importPromptfoo,
} from "../../core/importers/promptfoo/index.ts";
import { LIMITS } from "../../core/limits.ts";
import { counted } from "../../core/text.ts";
import { openFile, writeWhole } from "../files.ts";
import { print, warn } from "../terminal.ts";

export async function importConfig(path: string, output: string): Promise<void> {
  const config = { path: basename(path), bytes: await openFile(path, LIMITS.configBytes) };
  const { suites, notes } = await importPromptfoo(config, folderAt(dirname(path)));
  const planned = suites.map((imported, index) => {
    const number = index === 0 ? "" : `-${index + 1}`;
    return { imported, suiteName: `suite${number}.yaml`, casesName: `cases${number}.jsonl` };
  });
  const taken = planned
    .flatMap(({ suiteName, casesName }) => [join(output, suiteName), join(output, casesName)])
    .find(existsSync);
  if (taken) throw conflict("file_exists", `${taken} already exists. Remove it, or name another folder with --output.`);
  for (const { place, message } of notes) warn(`${place}: ${message}`);
  for (const { imported, suiteName, casesName } of planned) {
    await writeWhole(join(output, casesName), casesFile(imported));
    await writeWhole(join(output, suiteName), [suiteFile(imported, casesName)]);
    const blocked = imported.blocked > 0 ? `, of which ${imported.blocked} cannot pass yet` : "";
    print(`Wrote ${join(output, suiteName)} and ${casesName}: ${counted(imported.cases.length, "case")}${blocked}.`);
  }
  print(`\nNext: plumbline run ${join(output, "suite.yaml")}`);
}

function folderAt(cwd: string): ConfigFolder {
  return {
    open: async (path) =>
      existsSync(resolve(cwd, path)) ? openFile(resolve(cwd, path), LIMITS.datasetBytes) : undefined,
    async find(pattern) {
      const paths: string[] = [];
      for await (const path of glob(pattern, { cwd })) paths.push(path.replaceAll(sep, "/"));
      return paths;
    },
  };
}

function suiteFile({ suite: { name, connector, ...rest } }: ImportedSuite, file: string): string {
  const withoutEmpty = (object: object): object =>
    Object.fromEntries(Object.entries(object).filter(([, value]) => !Array.isArray(value) || value.length > 0));
  return stringify(withoutEmpty({ name, connector: withoutEmpty(connector), dataset: { file }, ...rest }), {
    lineWidth: 0,
  });
}
