import { invalid } from "../../../../src/core/errors.ts";
import {
  type ConfigFolder,
  importPromptfoo,
  type PromptfooImport,
} from "../../../../src/core/importers/promptfoo/index.ts";

/** By their paths in a chosen folder, or else by their names. */
export type ChosenFiles = Map<string, File>;

export function withFiles(earlier: ChosenFiles, files: File[]): ChosenFiles {
  const added = files.map((file) => [file.webkitRelativePath || file.name, file] as const);
  return new Map([...earlier, ...added.filter(([path]) => !/(?:^|\/)(?:node_modules|\.git)\//.test(path))]);
}

/** The files that could be the configuration, the likeliest first. */
export function configCandidates(files: ChosenFiles): string[] {
  const rank = (path: string): number => (/promptfoo[^/]*$/i.test(path) ? 0 : 100) + path.split("/").length;
  return [...files.keys()]
    .filter((path) => /\.(?:ya?ml|json)$/i.test(path))
    .sort((one, other) => rank(one) - rank(other));
}

export function importFiles(files: ChosenFiles, config: string): Promise<PromptfooImport> {
  const file = files.get(config) as File;
  return importPromptfoo({ path: file.name, bytes: file }, folderOf(files, config));
}

/** A file that was dropped by itself has lost its folder, so it is found by its name. */
function folderOf(files: ChosenFiles, config: string): ConfigFolder {
  const base = config.split("/").slice(0, -1);
  const whole = (path: string): string => {
    const parts = [...base];
    for (const part of path.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    return parts.join("/");
  };
  const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const pathOfName = new Map<string, string>();
  return {
    async open(path) {
      if (path.includes("/") && files.has(whole(path))) return files.get(whole(path));
      const name = nameOf(path);
      if ((pathOfName.get(name) ?? whole(path)) !== whole(path)) {
        throw invalid("invalid_import", `The configuration names two files called ${name}. Choose their whole folder.`);
      }
      pathOfName.set(name, whole(path));
      return files.get(whole(path)) ?? files.get(name);
    },
    async find(pattern) {
      if (base.length === 0)
        throw invalid("missing_file", `The configuration names the files ${pattern}. Choose its whole folder.`);
      const fits = globPattern(whole(pattern));
      return [...files.keys()].filter((path) => fits.test(path)).map((path) => "../".repeat(base.length) + path);
    },
  };
}

function globPattern(glob: string): RegExp {
  const parts: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "{": "(?:", "}": ")", ",": "|" };
  return new RegExp(`^${glob.replace(/\*\*\/?|[^\w/]/g, (token) => parts[token] ?? `\\${token}`)}$`);
}
