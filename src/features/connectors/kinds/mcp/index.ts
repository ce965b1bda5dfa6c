import type { Tool } from "@modelcontextprotocol/client";
import type { McpTool } from "../../../../core/contracts/discovery.ts";
import { listNames } from "../../../../core/datasets/columns/columns.ts";
import { invalid } from "../../../../core/errors.ts";
import { bindArguments } from "../../../../core/protocols/bind-arguments.ts";
import { compileRequests } from "../../../../core/request/compile.ts";
import { placeholdersIn } from "../../../../core/request/placeholders.ts";
import type { CallOutcome, ConnectorCall } from "../../calling/call.ts";
import { requestTemplate } from "../../calling/context.ts";
import { answered, outcomeFrom, outcomeOf } from "../../calling/outcome.ts";
import { SdkCalls } from "../../calling/sdk-calls.ts";
import { recall, remembering } from "../../calling/session-memory.ts";
import { sharedLookup } from "../../calling/shared-lookup.ts";
import type { Kind, Session } from "../kind.ts";
import {
  type Connection,
  connect,
  describeServer,
  type McpServer,
  type McpSession,
  PATIENT,
  sessionOf,
} from "./connect.ts";

const CLOSE_SECONDS = 5;

/** Each turn calls one tool. A server that keeps sessions gets one for each conversation, so that cases stay apart. */
export const mcp: Kind = (connector, definition) => {
  const template = requestTemplate(connector, compileRequests(definition).first);
  const sendsInput = placeholdersIn(definition.body ?? "").some(({ source }) =>
    ["input", "conversation.messages"].includes(source),
  );
  const servers = sharedLookup<McpServer>();

  function sessionFor(first: ConnectorCall): Session {
    const resumed = recall<McpSession>(first.conversation.previous);
    let session = resumed;
    let hasSent = false;

    async function send(call: ConnectorCall): Promise<CallOutcome> {
      const calls = new SdkCalls(connector, template, call);
      let connection: Connection | undefined;
      let refusal: unknown;
      let startedAt = 0;
      hasSent = true;
      try {
        const { url, body } = calls.written;
        const server = await servers(url.href, () =>
          describeServer(calls).catch((error) => calls.failure(error, "MCP")),
        );
        if ("error" in server) return server;
        const { name, input_schema } = chooseTool(server.tools, definition.tool);
        const given = {
          written: JSON.parse(body ?? "{}"),
          input: sendsInput ? undefined : call.input,
          variables: call.variables,
        };
        const values = bindArguments({ name, description: "", input_schema }, given);
        connection = await connect(calls, server.prior, session ?? server.shared);
        session = sessionOf(connection);
        [calls.last, calls.isTurn, startedAt] = [undefined, true, Date.now()];
        // Without its output schema, whose patterns the SDK would run.
        const toolDefinition = { name, inputSchema: input_schema } as Tool;
        await connection.client.callTool({ name, arguments: values }, { ...PATIENT, toolDefinition });
      } catch (error) {
        if (!calls.isTurn || !calls.last) return calls.failure(error, "MCP");
        refusal = error;
      } finally {
        await connection?.client.close();
      }

      const trip = calls.last;
      if (!trip) throw new Error("The SDK sent nothing.");
      if (trip.reply?.status === 404 && session?.id) {
        const error = { code: "session_lost", message: "The MCP server no longer knows this conversation's session." };
        return outcomeOf(connector, trip, { kind: "failed", error, retryable: true, replied: true });
      }
      const outcome = await outcomeFrom(connector, trip, (replied) => {
        // A stream that was resumed began with an earlier request.
        const waitedMs = replied.request?.method === "GET" ? replied.startedAt - startedAt : 0;
        const progress = answered(
          connector,
          replied,
          connector.read(replied.reply.body),
          call.conversation.previous,
          waitedMs,
        );
        return remembering(progress, replied, session ?? {});
      });
      const isUnexplained = outcome.kind === "answered" || ("error" in outcome && outcome.error.code === "no_match");
      return refusal && isUnexplained ? calls.failure(refusal, "MCP") : outcome;
    }

    async function close(): Promise<void> {
      // The Playground goes on after a turn that failed.
      if (!session?.id || (connector.trial && resumed && hasSent)) return;
      const calls = new SdkCalls({ ...connector, timeoutSeconds: CLOSE_SECONDS }, template, first);
      const headers = {
        "mcp-session-id": session.id,
        ...(session.version && { "mcp-protocol-version": session.version }),
      };
      await calls.fetch(calls.written.url, { method: "DELETE", headers });
    }

    return { send, close };
  }

  return { open: async (call) => sessionFor(call), resume: sessionFor };
};

function chooseTool(tools: McpTool[], wanted: string | undefined): McpTool {
  const tool = wanted === undefined && tools.length === 1 ? tools[0] : tools.find(({ name }) => name === wanted);
  if (tool) return tool;
  const problem =
    wanted === undefined ? "Say which tool to call, with tool." : `The server has no tool named ${wanted}.`;
  const offered =
    tools.length > 0 ? `Its tools are ${listNames(tools.map(({ name }) => name))}.` : "It lists no tools.";
  throw invalid("tool_not_found", `${problem} ${offered}`);
}
