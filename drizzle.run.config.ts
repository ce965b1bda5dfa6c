import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "sqlite",
  driver: "durable-sqlite",
  schema: "./src/features/runs/model/schema.ts",
  out: "./migrations/run",
});
