import { expect, test } from "vitest";
import { Sessions } from "../../../connectors/calling/sessions.ts";
import { readWork } from "../../model/progress.ts";
import { askEndpoint } from "./ask-endpoint.ts";

const exchange = { request: null, response: null, error: null, started_at: "", latency_ms: 0 };
const plan = { seed: crypto.randomUUID(), evaluators: [], connector: { definition: { url: "", response: {} } } };

/** A system with sessions, which fails the turns in `failing` once each. `log` numbers conversations as they appear. */
function systemWith({ holdsConnection, failing = [] }) {
  const [log, ids] = [[], []];
  const sessionOf = ({ conversation: { id } }) => {
    if (!ids.includes(id)) ids.push(id);
    const note = (event) => log.push(`${ids.indexOf(id)} ${event}`);
    async function send({ input }) {
      note(input);
      if (failing[0] === input && failing.shift()) return { kind: "failed", error: {}, retryable: true, exchange };
      const answer = { actual_output: `to ${input}`, tool_calls: null, latency_ms: 1 };
      return { kind: "answered", answer, captured: {}, exchange };
    }
    return { note, send, close: async () => note("close") };
  };
  async function open(call) {
    const session = sessionOf(call);
    session.note("open");
    return session;
  }
  return { log, source: { open, resume: holdsConnection ? undefined : sessionOf } };
}

/** Takes a result through all its steps. After `movesAfter` of them its Caller is replaced. */
async function converse({ source }, movesAfter = -1) {
  const task = { id: 0, case: JSON.stringify({ turns: ["a", "b", "c"] }), reply: null };
  const holds = [];
  let sessions = new Sessions(source);
  for (let { step } = readWork(0, null); step.lane !== null; holds.push(step.holds?.pinned)) {
    if (holds.length === movesAfter) sessions = new Sessions(source);
    const context = {
      plan,
      sessions: () => sessions,
      checks: { run: (_size, checks) => checks.map((check) => check()) },
      pack: (value) => JSON.stringify(value),
      unpack: JSON.parse,
    };
    const { outcome, changes } = await askEndpoint(context, { ...task, progress: step.data }, { bytes: 0 });
    task.reply = changes.reply ?? task.reply;
    step = outcome.retry ?? outcome.next;
  }
  return {
    holds,
    said: JSON.parse(task.reply)
      .transcript.map(({ content }) => content)
      .join(),
  };
}

const WHOLE = "a,to a,b,to b,c,to c";

test.each([true, false])("a session is opened and closed once, and holds its slot (pinned: %s)", async (pinned) => {
  const system = systemWith({ holdsConnection: pinned });

  expect(await converse(system)).toEqual({ said: WHOLE, holds: [pinned, pinned, undefined] });
  expect(system.log.join()).toBe("0 open,0 a,0 b,0 c,0 close");
});

test.each([true, false])(
  "a failed turn closes it, and all starts again under a fresh id (pinned: %s)",
  async (pinned) => {
    const system = systemWith({ holdsConnection: pinned, failing: ["b"] });

    expect((await converse(system)).said).toBe(WHOLE);
    expect(system.log.join()).toBe("0 open,0 a,0 b,0 close,1 open,1 a,1 b,1 c,1 close");
  },
);

test.each([
  [true, "0 open,0 a,0 b,1 open,1 a,1 b,1 c,1 close"],
  [false, "0 open,0 a,0 b,0 c,0 close"],
])("on another Caller it starts again only if it held a connection (%s)", async (holdsConnection, log) => {
  const system = systemWith({ holdsConnection });

  expect((await converse(system, 2)).said).toBe(WHOLE);
  expect(system.log.join()).toBe(log);
});
