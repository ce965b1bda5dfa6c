import { isJsonObject, parseJson } from "../../json.ts";
import { parseYamlFile } from "../../validation/yaml-file.ts";
import { attempt, type Entry, type Notes, NotImported, noteOtherKeys } from "./entry.ts";
import { type ConfigFolder, type NamedFile, openFiles, textOfFile } from "./files.ts";
import { isTemplate, mapTexts, render, type Scope } from "./template.ts";
import type { Test } from "./tests.ts";

export interface Prompt {
  entry: Entry;
  template: string;
  /** What a test's `prompts` may call it, the best first. */
  names: string[];
  obstacle?: NotImported;
}

const NAMES_FILE =
  /^(?:file|portkey|langfuse|helicone):\/\/|^exec:|^[^\s{]+\.(?:txt|md|j2|jsonl?|ya?ml|csv|[cm]?[jt]s|py|rb|sh)(?::\w+)?$/;
/** promptfoo sends a text as it is if a line opens a tag and does not close it. */
const OPEN_TAG = /\{(?:%[^%\n]*|\{[^}\n]*|#[^#\n]*)$/m;

export async function readPrompts(list: Entry, folder: ConfigFolder, notes: Notes): Promise<Prompt[]> {
  if (list.items.length === 0) return [{ entry: list, template: "{{prompt}}", names: [] }];
  const isByLabel = isJsonObject(list.value) && !list.at("raw").isSet && !list.at("id").isSet;
  const written = isByLabel
    ? list.keys.map((key) => ({ entry: list.at(key), text: key, names: [list.at(key).text] }))
    : list.items.map((entry) => {
        noteOtherKeys(entry, ["id", "label", "raw"], notes);
        const [id, label, raw] = ["id", "label", "raw"].map((key) => entry.at(key).text);
        return { entry, text: entry.text ?? raw ?? id, names: [label, id] };
      });
  const prompts: Prompt[] = [];
  for (const { entry, text, names: given } of written) {
    const names = given.filter((name) => name !== undefined);
    const templates = await attempt(async () => {
      if (text === undefined) throw entry.obstacle("Write a prompt as text, or name its file.");
      if (!NAMES_FILE.test(text)) return [text];
      const files = await openFiles(folder, entry, text);
      return (await Promise.all(files.map((file) => templatesIn(file, entry)))).flat();
    });
    if (templates instanceof NotImported) prompts.push({ entry, template: text ?? "", names, obstacle: templates });
    else for (const template of templates) prompts.push({ entry, template, names });
  }
  return prompts;
}

async function templatesIn(file: NamedFile, entry: Entry): Promise<string[]> {
  const text = await textOfFile(file);
  const extension = file.path.split(".").at(-1)?.toLowerCase();
  const lines = text.split(/\r?\n/);
  if (extension === "csv")
    throw entry.obstacle("Prompts in CSV are not imported. Put them in a .txt file, with --- between.");
  if (extension === "jsonl") return lines.filter(Boolean);
  if (extension === "txt")
    return lines
      .join("\n")
      .split(/^[ \t]*---[ \t]*$/m)
      .map((part) => part.trim())
      .filter(Boolean);
  let data = extension === "json" ? parseJson(text) : undefined;
  try {
    if (extension === "yaml" || extension === "yml") data = parseYamlFile(file.path, text).value;
  } catch {
    // It may be YAML only once its template is filled.
  }
  if (data === undefined) return [text];
  const template = JSON.stringify(data);
  if (template.includes('"file://')) throw entry.obstacle(`${file.path} names another file. Put its text in.`);
  return [template];
}

/** The prompt as promptfoo hands it to a provider. */
export function fillPrompt(prompt: Prompt, test: Test, scope: Scope, notes: Notes): string {
  const { entry } = prompt;
  const template = `${test.option("prefix").text ?? ""}${prompt.template}${test.option("suffix").text ?? ""}`;
  const onUnset = (name: string, isPrinted: boolean): void => {
    if (name === "_conversation") throw entry.obstacle("Cases do not share a conversation. Write it as turns.");
    if (isPrinted && entry.isSet)
      notes(entry.note(`Some tests give ${name} no value, so it is empty, as in promptfoo.`));
  };
  const data = parseJson(template);
  if (data !== undefined)
    return JSON.stringify(
      mapTexts(data, (text) => render(text, scope, entry, onUnset)),
      null,
      2,
    );
  if (isSentAsWritten(template)) return template;
  const filled = Object.entries(scope).map(([name, value]) => [
    name,
    fillVariable(value, scope, test.vars.get(name) ?? entry),
  ]);
  return render(template, Object.fromEntries(filled), entry, onUnset);
}

/** A variable is a template too, unless it names one that has no value. */
function fillVariable(value: unknown, scope: Scope, entry: Entry): unknown {
  if (typeof value !== "string" || !isTemplate(value) || isSentAsWritten(value)) return value;
  let isComplete = true;
  const filled = render(value, scope, entry, () => {
    isComplete = false;
  });
  return isComplete ? filled : value;
}

function isSentAsWritten(text: string): boolean {
  return OPEN_TAG.test(text) && !/\{%\s*endraw\s*%\}/.test(text);
}
