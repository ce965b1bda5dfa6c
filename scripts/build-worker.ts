import { build } from "esbuild";

const [entry = "src/worker.ts", outfile = "dist/worker/worker.js"] = process.argv.slice(2);

await build({
  entryPoints: [entry],
  outfile,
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
