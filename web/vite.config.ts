import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

/** What most pages use. Left to itself, it would come as a request for each icon and component. */
const SHARED = /[\\/](web[\\/](api|text|components[\\/](ui|overlays))[\\/][^\\/]+$|lucide-react[\\/])/;

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), tailwindcss()],
  logLevel: "warn",
  // An import of promptfoo's tests reads CSV with the dataset reader, and the usual build of its parser needs Node.
  resolve: { alias: [{ find: /^csv-parse(\/sync)?$/, replacement: "csv-parse/browser/esm$1" }] },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // Inlined fonts would be `data:` URLs, which the content security policy refuses.
    assetsInlineLimit: 0,
    // Swagger UI, which only the API reference loads, is one large file.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: ["index.html", "reference/index.html"].map((page) => `${import.meta.dirname}/${page}`),
      output: { codeSplitting: { groups: [{ name: "shared", test: SHARED }] } },
    },
  },
  server: { proxy: { "/api": { target: process.env.PLUMBLINE_URL ?? "http://127.0.0.1:8787", ws: true } } },
});
