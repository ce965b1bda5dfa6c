import { build } from "esbuild";

await build({
  entryPoints: ["src/worker.ts"],
  outfile: "dist/worker/worker.js",
  bundle: true,
  format: "esm",
  target: "es2024",
  platform: "node",
  conditions: ["workerd", "worker", "browser"],
  mainFields: ["module", "main"],
  external: ["cloudflare:*"],
  loader: { ".sql": "text" },
  minifyWhitespace: true,
  minifySyntax: true,
  // CommonJS dependencies `require` Node's built-in modules, which workerd provides.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire("/");',
  },
  logLevel: "warning",
});
