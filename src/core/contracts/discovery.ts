import * as z from "zod";
import { jsonSchema } from "./common.ts";
import { CONNECTOR_KINDS } from "./constants.ts";

const mcpToolSchema = z
  .object({ name: z.string(), description: z.string(), input_schema: z.record(z.string(), jsonSchema) })
  .meta({ id: "McpTool" });
export type McpTool = z.infer<typeof mcpToolSchema>;

/** What answers at an address. */
export const discoverySchema = z
  .object({
    kind: z.enum(CONNECTOR_KINDS).describe("http, if the address speaks none of the other protocols"),
    name: z.string().nullable().describe("What an A2A agent or an MCP server calls itself"),
    tools: z.array(mcpToolSchema).describe("Of an MCP server"),
  })
  .meta({ id: "Discovery" });
export type Discovery = z.infer<typeof discoverySchema>;
