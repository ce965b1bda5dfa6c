import { existsSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { conflict } from "../../core/errors.ts";
import { PACKAGE_FILES } from "../../host/package-files.ts";
import { writeWhole } from "../files.ts";
import { print } from "../terminal.ts";

const STARTER = join(PACKAGE_FILES.examples, "starter");
const FILES = ["suite.yaml", "cases.csv"];

export async function init(folder: string): Promise<void> {
  const taken = FILES.map((name) => join(folder, name)).find(existsSync);
  if (taken)
    throw conflict("file_exists", `${taken} already exists. Name another folder, as in "plumbline init evals".`);
  const schemas = relative(folder, PACKAGE_FILES.schemas).replaceAll(sep, "/");
  for (const name of FILES) {
    const content = readFileSync(join(STARTER, name), "utf8").replace("../../schemas", () => schemas);
    await writeWhole(join(folder, name), [content]);
    print(`Wrote ${join(folder, name)}`);
  }
  print(
    `\nPut your endpoint in the suite and your own cases in the dataset, then: plumbline run ${join(folder, "suite.yaml")}`,
  );
}
