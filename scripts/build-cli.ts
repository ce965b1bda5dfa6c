import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist/cli", { recursive: true, force: true });

await build({
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  // Each command loads only its own code.
  splitting: true,
  format: "esm",
  target: "node22",
  platform: "node",
  external: ["miniflare"],
  minifyWhitespace: true,
  minifySyntax: true,
  // CommonJS dependencies `require` Node's built-in modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  logLevel: "warning",
});
