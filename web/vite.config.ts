import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), tailwindcss()],
  logLevel: "warn",
  // Inlined fonts would be `data:` URLs, which the content security policy refuses.
  build: { outDir: "../dist/web", emptyOutDir: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 700 },
  server: { proxy: { "/api": { target: process.env.PLUMBLINE_URL ?? "http://127.0.0.1:8787", ws: true } } },
});
