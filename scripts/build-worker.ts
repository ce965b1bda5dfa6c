import { build, type Plugin } from "esbuild";

const [entry = "src/worker.ts", outfile = "dist/worker/worker.js"] = process.argv.slice(2);

/** Dependencies import all of zod, whose translations would be a tenth of what every start has to parse. */
const englishOnly: Plugin = {
  name: "english-only",
  setup({ onLoad }) {
    const contents = 'export { default as en } from "./en.js";';
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents }));
  },
};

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
  plugins: [englishOnly],
  minifyWhitespace: true,
  minifySyntax: true,
  // CommonJS dependencies `require` Node's built-in modules, which workerd provides.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire("/");',
  },
  logLevel: "warning",
});
