import { spawnSync } from "node:child_process";

export interface Wrangler {
  /** Shows its output and may ask questions. Throws if it fails. */
  run(args: string[], environment?: Record<string, string>): void;
  read(args: string[]): { ok: boolean; stdout: string; stderr: string };
}

const PROGRAM = "node_modules/wrangler/bin/wrangler.js";
/** The banner would also look for a newer wrangler. */
const ENVIRONMENT = { ...process.env, WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" };

export const wrangler: Wrangler = {
  run(args, environment) {
    const options = { stdio: "inherit", env: { ...ENVIRONMENT, ...environment } } as const;
    const { status } = spawnSync(process.execPath, [PROGRAM, ...args], options);
    if (status !== 0) throw new Error(`"wrangler ${args.join(" ")}" failed. Fix what it says above, and deploy again.`);
  },
  read(args) {
    const options = { encoding: "utf8", env: { ...ENVIRONMENT, FORCE_COLOR: "0" } } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [PROGRAM, ...args], options);
    return { ok: status === 0, stdout, stderr };
  },
};
