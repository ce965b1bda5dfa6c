import { attempt, type Entry, type Notes, NotImported, noteOtherKeys } from "./entry.ts";
import { type ConfigFolder, itemsOf, openFiles, readData } from "./files.ts";
import { readTableTests } from "./table-tests.ts";

/** A test, with what `defaultTest` and its scenario give it. */
export interface Test {
  /** Where it is written. */
  entry: Entry;
  description?: string;
  vars: Map<string, Entry>;
  assertions: Entry[];
  metadata: Map<string, Entry>;
  /** The innermost value of a key, such as `threshold`, or of an option. */
  setting(key: string): Entry;
  option(key: string): Entry;
  /** Why it cannot be sent or scored as promptfoo would. */
  obstacle?: NotImported;
}

const READ_KEYS = ["description", "vars", "assert", "threshold", "options", "metadata", "prompts", "providers"];
const READ_OPTIONS = ["prefix", "suffix", "disableVarExpansion", "disableDefaultAsserts", "provider", "rubricPrompt"];
const CHANGES_OUTPUT = "This changes the answer with code, which is never run.";
const BLOCKING_KEYS: Record<string, string> = {
  provider: "A suite has one connector, so a test cannot have its own.",
  providerOutput: "A test cannot bring its own answer.",
  assertScoringFunction: "This scores with code, which is never run.",
  $ref: "This refers to nothing in this file.",
};
const BLOCKING_OPTIONS: Record<string, string> = {
  transform: CHANGES_OUTPUT,
  postprocess: CHANGES_OUTPUT,
  transformVars: "This changes the variables with code, which is never run.",
  storeOutputAs: "A case cannot pass its answer to another. Write the conversation as turns.",
};

export async function readTests(
  config: Entry,
  defaultTest: Entry,
  folder: ConfigFolder,
  notes: Notes,
): Promise<Test[]> {
  const layerOf = (entry: Entry): Promise<Layer> => readLayer(entry, folder, notes);
  const layersIn = async (list: Entry): Promise<Layer[]> => {
    const layers: Layer[] = [];
    for (const item of list.items) {
      const entries = await attempt(() => testsIn(item, folder, notes));
      // Tests that cannot be read are not tests that pass: one that cannot pass stands for them.
      if (entries instanceof NotImported) layers.push({ entry: item, vars: [], assertions: [], obstacle: entries });
      else for (const entry of entries) layers.push(await layerOf(entry));
    }
    return layers;
  };
  const defaults = await layerOf(defaultTest);
  const tests = (await layersIn(config.at("tests"))).map((layer) => merged(defaults, [layer]));
  for (const scenario of await itemsOf(folder, config.at("scenarios"))) {
    const own = await layersIn(scenario.at("tests"));
    for (const setting of await layersIn(scenario.at("config"))) {
      if (own.length === 0) tests.push(merged(defaults, [setting]));
      for (const layer of own) tests.push(merged(defaults, [setting, layer]));
    }
  }
  return tests.length > 0 ? tests : [merged(defaults, [])];
}

async function testsIn(item: Entry, folder: ConfigFolder, notes: Notes): Promise<Entry[]> {
  const reference = item.at("path").isSet ? item.at("path") : item;
  if (reference.text === undefined) return [item];
  const [path, sheet] = reference.text.split(/(?<=\.xlsx)#/i);
  const tests: Entry[][] = [];
  for (const file of await openFiles(folder, reference, path)) {
    const isData = /\.(?:ya?ml|jsonl?)$/i.test(file.path);
    tests.push(isData ? await itemsOf(folder, await readData(file)) : await readTableTests(file, sheet, notes));
  }
  return tests.flat();
}

/** What one place says of a test. */
interface Layer {
  entry: Entry;
  vars: [string, Entry][];
  assertions: Entry[];
  obstacle?: NotImported;
}

async function readLayer(entry: Entry, folder: ConfigFolder, notes: Notes): Promise<Layer> {
  noteOtherKeys(entry, [...READ_KEYS, ...Object.keys(BLOCKING_KEYS)], notes);
  noteOtherKeys(entry.at("options"), [...READ_OPTIONS, ...Object.keys(BLOCKING_OPTIONS)], notes);
  const assertions = await itemsOf(folder, entry.at("assert"));
  const vars = await attempt(() => readVars(entry, folder));
  if (vars instanceof NotImported) return { entry, vars: [], assertions, obstacle: vars };
  return { entry, vars, assertions, obstacle: obstacleIn(entry) };
}

/** Text in place of the variables names files of them, from the folder of the test's own file. */
async function readVars(test: Entry, folder: ConfigFolder): Promise<[string, Entry][]> {
  const sets: Entry[] = [];
  for (const item of test.at("vars").items) {
    const path = item.text?.replace(/^(?:file:\/\/)?(?!\/)/, test.origin.path.replace(/[^/]*$/, ""));
    if (item.at("$ref").isSet) throw item.obstacle(BLOCKING_KEYS.$ref as string);
    if (path === undefined) sets.push(item);
    else for (const file of await openFiles(folder, item, path)) sets.push(await readData(file));
  }
  return sets.flatMap(fieldsOf);
}

function obstacleIn(test: Entry): NotImported | undefined {
  if (test.isSet && (typeof test.value !== "object" || Array.isArray(test.value))) {
    return test.obstacle("This is not a test. Write it with vars and assert.");
  }
  // promptfoo takes a test with no assertions for a pass, so a slip of indentation or spelling would pass for ever.
  const misplaced = [test.at("vars").at("assert"), test.at("asserts"), test.at("assertions")].find(
    ({ isSet }) => isSet,
  );
  if (typeof misplaced?.value === "object") return misplaced.obstacle("Assertions belong under assert, beside vars.");
  if (test.at("tests").isSet) return test.at("tests").obstacle("A file of tests is their list, with no key above it.");
  for (const parent of [test, test.at("vars")]) {
    const cell = parent.keys.find((key) => key.startsWith("__expected"));
    if (cell) return parent.at(cell).obstacle("This is read only in CSV and XLSX. Write it under assert.");
  }
  for (const [parent, reasons] of [
    [test, BLOCKING_KEYS],
    [test.at("options"), BLOCKING_OPTIONS],
  ] as const) {
    for (const [key, reason] of Object.entries(reasons))
      if (parent.at(key).isSet) return parent.at(key).obstacle(reason);
  }
  return undefined;
}

function merged(defaults: Layer, own: Layer[]): Test {
  const layers = [defaults, ...own];
  const innermost = (find: (entry: Entry) => Entry): Entry =>
    layers.map(({ entry }) => find(entry)).findLast(({ isSet }) => isSet) ?? find(defaults.entry);
  const scored = own.some(({ entry }) => entry.at("options").at("disableDefaultAsserts").value === true) ? own : layers;
  return {
    entry: (own.at(-1) ?? defaults).entry,
    description: own.map(({ entry }) => entry.at("description").text).findLast(Boolean),
    vars: new Map(layers.flatMap(({ vars }) => vars)),
    assertions: scored.flatMap(({ assertions }) => assertions),
    metadata: new Map(layers.flatMap(({ entry }) => fieldsOf(entry.at("metadata")))),
    setting: (key) => innermost((entry) => entry.at(key)),
    option: (key) => innermost((entry) => entry.at("options").at(key)),
    obstacle: layers.findLast(({ obstacle }) => obstacle)?.obstacle,
  };
}

function fieldsOf(entry: Entry): [string, Entry][] {
  return entry.keys.map((key) => [key, entry.at(key)]);
}
