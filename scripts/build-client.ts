import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "esbuild";

const ENTRY = "src/client/index.ts";

rmSync("dist/client", { recursive: true, force: true });

await build({ entryPoints: [ENTRY], outdir: "dist/client", bundle: true, format: "esm", logLevel: "warning" });

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "src/client/tsconfig.build.json"], {
  stdio: "inherit",
});
