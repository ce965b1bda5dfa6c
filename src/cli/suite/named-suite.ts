import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { ApiError } from "../../client/client.ts";
import type { SuiteDefinition } from "../../core/contracts/suite.ts";
import { invalid } from "../../core/errors.ts";
import type { Session } from "../connection/session.ts";
import type { LoadedSuite } from "./load-suite.ts";

/** A suite as a command's argument names it: a file, a folder that holds suite.yaml, or a saved suite. */
export interface NamedSuite {
  isFile: boolean;
  /** Starts reading its files, which a command does while workerd starts. */
  preload(): void;
  /** Every file that it was read from. */
  files(): Promise<string[]>;
  /** Gives `use` a file's definition, or a saved suite's name. The server's refusals then name the file. */
  use<Value>(
    session: Session,
    use: (suite: SuiteDefinition | string) => Promise<Value>,
    save?: boolean,
  ): Promise<Value>;
  /** Throws a later refusal of what `use` was given, naming the file. */
  placed(error: unknown): Promise<never>;
}

export function namedSuite(argument: string, environment = process.env): NamedSuite {
  const path = suitePath(argument);
  if (!path)
    return {
      isFile: false,
      preload() {},
      files: async () => [],
      use: (session, use) => useSaved(session, argument, use),
      placed: (error) => Promise.reject(error),
    };
  let loading: Promise<LoadedSuite> | undefined;
  const load = (): Promise<LoadedSuite> => {
    loading ??= import("./load-suite.ts").then(({ loadSuite }) => loadSuite(path, environment));
    return loading;
  };
  const placed = async (error: unknown): Promise<never> => {
    throw (await import("./submit-suite.ts")).placedInSuite(error, await load());
  };
  return {
    isFile: true,
    // A failure is reported where the suite is used.
    preload: () => void load().catch(() => {}),
    async files() {
      const { cases, evaluators } = await load();
      return [path, cases?.path ?? path, ...evaluators.map(({ file }) => file.path)];
    },
    async use(session, use, save) {
      const [suite, { definitionOf }] = await Promise.all([load(), import("./submit-suite.ts")]);
      return use(await definitionOf(session, suite, save)).catch(placed);
    },
    placed,
  };
}

async function useSaved<Value>(
  { api, project }: Session,
  suite: string,
  use: (suite: string) => Promise<Value>,
): Promise<Value> {
  await api.get("/projects/{project}/suites/{suite}", { params: { project, suite } }).catch((error) => {
    if (!(error instanceof ApiError) || error.problem.status !== 404) throw error;
    const fix = "Check the name, and use the --data, --url and --project that it was saved with.";
    throw invalid("suite_missing", `There is neither a file nor a saved suite named "${suite}". ${fix}`);
  });
  return use(suite);
}

/** Saves a definition by its name, and gives what the API knows the suite by. */
export async function saveSuite({ api, project }: Session, suite: SuiteDefinition | string): Promise<string> {
  if (typeof suite === "string") return suite;
  return (await api.put("/projects/{project}/suites", { params: { project }, body: suite })).id;
}

/** Null for a saved suite's name. */
function suitePath(argument: string): string | null {
  const stats = statSync(argument, { throwIfNoEntry: false });
  const path = stats?.isDirectory() ? join(argument, "suite.yaml") : argument;
  if (existsSync(path)) return path;
  if (!/[\\/]|\.(ya?ml|json)$/i.test(argument)) return null;
  throw invalid("suite_missing", `There is no suite file ${path}. Check its name, or write one with "plumbline init".`);
}
