import { defineConfig } from "drizzle-kit";

export default defineConfig({ dialect: "sqlite", schema: "./src/platform/db/schema/*.ts", out: "./migrations/d1" });
