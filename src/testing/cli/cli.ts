import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { PACKAGE_FILES } from "../../host/package-files.ts";
import { sharedServer } from "../lifetimes.ts";

export { mockForTest as endpoint } from "../lifetimes.ts";

const ENTRY = join(PACKAGE_FILES.root, "bin/plumbline.js");
/** A test's command ends before optimizing its code pays. That would be a sixth of its work. */
const V8_FLAGS = ["--liftoff-only", "--no-maglev", "--no-turbofan", "--single-threaded-gc", "--min-semi-space-size=32"];

type Files = Record<string, string | Uint8Array | object>;

interface Ending {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningCommand {
  process: ChildProcess;
  ended: Promise<Ending>;
  /** The first match in what the command prints. Rejects if it ends without one. */
  printed(pattern: RegExp): Promise<string>;
}

/** A user's folder, in which the real command runs. */
export interface Workspace {
  path: string;
  write(files: Files): void;
  read(name: string): string;
  // biome-ignore lint/suspicious/noExplicitAny: each test knows what was written.
  json(name: string): any;
  /** Arguments are split at spaces unless given as a list. */
  start(args: string | string[], environment?: Record<string, string>): RunningCommand;
  run(args: string | string[], environment?: Record<string, string>): Promise<Ending>;
}

/** The folder and any command still running in it end with the test. */
export function workspace(files: Files = {}, variables: Record<string, string> = {}): Workspace {
  const path = mkdtempSync(join(tmpdir(), "plumbline-cli-"));
  const commands: RunningCommand[] = [];
  onTestFinished(async () => {
    for (const command of commands) command.process.kill("SIGTERM");
    await Promise.all(commands.map(({ ended }) => ended));
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  });
  const folder: Workspace = {
    path,
    write(contents) {
      for (const [name, content] of Object.entries(contents)) {
        const isBytes = typeof content === "string" || content instanceof Uint8Array;
        mkdirSync(dirname(join(path, name)), { recursive: true });
        writeFileSync(join(path, name), isBytes ? content : JSON.stringify(content, null, 2));
      }
    },
    read: (name) => readFileSync(join(path, name), "utf8"),
    json: (name) => JSON.parse(folder.read(name)),
    start(args, environment = {}) {
      const words = typeof args === "string" ? args.split(" ") : args;
      const command = startCommand([ENTRY, ...words], path, { ...variables, ...environment });
      commands.push(command);
      return command;
    },
    run: (args, environment) => folder.start(args, environment).ended,
  };
  folder.write(files);
  return folder;
}

/** Its commands use a new project of the shared server, which takes a quarter of the work of hosting a store. */
export async function workspaceOnServer(files: Files = {}): Promise<Workspace> {
  const server = await sharedServer();
  const { apiKey } = await server.newProject();
  return workspace(files, { PLUMBLINE_URL: server.url, PLUMBLINE_API_KEY: apiKey });
}

export function startCommand(args: string[], cwd: string, environment: Record<string, string>): RunningCommand {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(PLUMBLINE_(?!DEBUG)|FORCE_COLOR)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...environment };
  const child = spawn(process.execPath, [...V8_FLAGS, ...args], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
      child.emit("output");
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  return {
    process: child,
    ended,
    async printed(pattern) {
      for (let hasEnded = false; ; ) {
        const match = pattern.exec(output.stdout + output.stderr);
        if (match) return match[0];
        if (hasEnded)
          throw new Error(`The command ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
        hasEnded = "code" in (await Promise.race([ended, once(child, "output")]));
      }
    },
  };
}

/** A suite whose cases `q1`, `q2`… pass when the endpoint's `answer` contains "ok". */
export function suiteFiles(url: string, cases: number, changes: object = {}): Record<string, string | object> {
  const rows = Array.from(
    { length: cases },
    (_, index) => `q${index + 1},question ${index + 1},${index % 2 ? "even" : "odd"}`,
  );
  return {
    "cases.csv": ["id,input,tags", ...rows].join("\n"),
    "suite.yaml": {
      name: "bot",
      connector: { url, max_retries: 0, response: { actual_output: "answer" } },
      dataset: { file: "cases.csv" },
      evaluators: [{ id: "says_ok", type: "contains", config: { values: ["ok"] } }],
      ...changes,
    },
  };
}
