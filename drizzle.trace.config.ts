import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "sqlite",
  driver: "durable-sqlite",
  schema: "./src/features/traces/storage/schema.ts",
  out: "./migrations/trace",
});
