import type { Exchange } from "../../../core/contracts/answer.ts";
import type { ConnectorDefinition } from "../../../core/contracts/connector.ts";
import type { Captured } from "../../../core/contracts/connector-test.ts";
import { compileSteps } from "../../../core/request/compile-steps.ts";
import { type StepPhase, stepsOf } from "../../../core/request/steps.ts";
import { NO_STEP_VALUES } from "../../../core/request/values.ts";
import { failureOf } from "../../../core/validation/error-place.ts";
import type { CallOutcome, ConnectorCall, FailedCall } from "../calling/call.ts";
import type { ConnectorContext } from "../calling/context.ts";
import { unsentCall } from "../calling/outcome.ts";
import type { Session, SessionSource } from "../kinds/kind.ts";
import { type Login, loginOf } from "./login.ts";
import { type Opened, sealedIn, sealOpened, unsealOpened, withOpened } from "./opened.ts";
import { secretsIn } from "./step-secrets.ts";
import { type Phase, takeSteps } from "./take-steps.ts";

interface Steps {
  context: ConnectorContext;
  login: Login | null;
  open: Phase;
  close: Phase;
}

/** What a conversation keeps of its `open`. */
interface Opening {
  read(): Promise<Opened>;
  sealed: Captured;
  /** Those that have yet to be reported with a turn. */
  exchanges: Exchange[];
}

const NOTHING_OPENED: Opened = { open: {}, cookies: [] };
const NO_OPENING: Opening = { read: async () => NOTHING_OPENED, sealed: {}, exchanges: [] };

/** Puts a connector's `login`, `open` and `close` around the sessions of any kind. */
export function withSteps(
  source: SessionSource,
  context: ConnectorContext,
  definition: ConnectorDefinition,
): SessionSource {
  if (stepsOf(definition).length === 0) return source;
  // Whatever form the answers have, a step's reply is read whole.
  const whole: ConnectorContext = { ...context, mapping: { ...context.mapping, format: "json" } };
  const phase = (name: StepPhase): Phase => ({ name, steps: compileSteps(definition, name), context: whole });
  const login = definition.login ? loginOf(phase("login"), definition) : null;
  const steps: Steps = { context, login, open: phase("open"), close: phase("close") };

  function resume(call: ConnectorCall): Session {
    const sealed = sealedIn(call);
    const opening = definition.open ? { read: () => unsealOpened(context, sealed), sealed, exchanges: [] } : NO_OPENING;
    return sessionWithSteps(steps, (ready) => source.resume?.(ready) as Session, opening, call);
  }

  async function open(call: ConnectorCall): Promise<Session | FailedCall> {
    const opening = definition.open ? await takeOpening(steps, call) : NO_OPENING;
    if ("error" in opening) return opening;
    const session = await signedIn(steps, opening, call, (ready) => source.open(ready));
    if (!("error" in session)) return sessionWithSteps(steps, () => session, opening, call);
    await takeClosing(steps, opening, call);
    return { ...session, stepExchanges: [...(session.stepExchanges ?? []), ...opening.exchanges] };
  }

  return { open, ...(source.resume && { resume }) };
}

async function takeOpening(steps: Steps, call: ConnectorCall): Promise<Opening | FailedCall> {
  return signedIn(steps, NO_OPENING, call, async (ready) => {
    const taken = await takeSteps(steps.open, ready);
    if (taken.kind !== "taken") return taken;
    const cookies = taken.values.cookies.filter((cookie) => !ready.steps?.cookies.includes(cookie));
    const opened = { open: taken.values.open, cookies };
    return { read: async () => opened, sealed: await sealOpened(steps.context, opened), exchanges: taken.exchanges };
  });
}

async function takeClosing(steps: Steps, opening: Opening, call: ConnectorCall): Promise<Exchange[]> {
  if (steps.close.steps.length === 0) return [];
  // A run that is stopped still closes what it opened.
  const taken = await signedIn(steps, opening, { ...call, signal: undefined }, (ready) =>
    takeSteps(steps.close, ready),
  );
  return taken.kind === "taken" ? taken.exchanges : [taken.exchange];
}

/** `take` is given the first call that has the values of the steps, since a kind may close its session with those. */
function sessionWithSteps(
  steps: Steps,
  take: (call: ConnectorCall) => Session,
  opening: Opening,
  first: ConnectorCall,
): Session {
  const { poll, close: closes } = take(first);
  let taken: Session | undefined;
  const session = (ready: ConnectorCall): Session => (taken ??= take(ready));
  const closing: Exchange[] = [];
  let last = first;
  async function turn(call: ConnectorCall, act: (call: ConnectorCall) => Promise<CallOutcome>): Promise<CallOutcome> {
    const outcome = await signedIn(steps, opening, call, act);
    const stepExchanges = [...(outcome.stepExchanges ?? []), ...opening.exchanges.splice(0)];
    if ("error" in outcome) return { ...outcome, stepExchanges };
    const previous = { ...(outcome.kind === "answered" ? outcome.captured : outcome.job.previous), ...opening.sealed };
    last = { ...call, conversation: { ...call.conversation, previous } };
    if (outcome.kind === "answered") return { ...outcome, stepExchanges, captured: previous };
    return { ...outcome, stepExchanges, job: { ...outcome.job, previous } };
  }
  async function close(): Promise<void> {
    // A connection must be closed even if signing in fails.
    const closed = taken ?? (closes && (await signedIn(steps, opening, last, async (ready) => session(ready))));
    if (closed && !("error" in closed)) await closed.close?.().catch(() => {});
    closing.push(...(await takeClosing(steps, opening, last)));
  }
  // A thread in which a turn has failed may hold half of it, so it is closed and its conversation starts again.
  const mustClose = closes || steps.open.steps.length + steps.close.steps.length > 0;
  return {
    send: (call) => turn(call, (ready) => session(ready).send(ready)),
    ...(poll && {
      poll: (call, job) => turn(call, (ready) => session(ready).poll?.(ready, job) as Promise<CallOutcome>),
    }),
    ...(mustClose && { close, closing }),
  };
}

/** Acts with the values of the steps. If the endpoint answers 401, it signs in again and acts once more. */
async function signedIn<Result extends object>(
  { context, login }: Steps,
  opening: Opening,
  call: ConnectorCall,
  act: (call: ConnectorCall) => Promise<Result>,
): Promise<Result | FailedCall> {
  const opened = await opening.read().catch(failureOf);
  if ("code" in opened) return unsentCall(opened);
  for (let refused: string | undefined; ; ) {
    const grant = await login?.(call, refused);
    if (grant && grant.kind !== "granted") return grant;
    const steps = withOpened(grant?.value.values ?? NO_STEP_VALUES, opened);
    const idempotencyKey = refused ? `${call.idempotencyKey}-renewed` : call.idempotencyKey;
    const result = await context.masks.during(secretsIn(steps), () => act({ ...call, steps, idempotencyKey }));
    if (!grant || !isOutcome(result)) return result;
    if (result.exchange.response?.status === 401 && !refused) refused = grant.id;
    else if (!context.trial) return result;
    else return { ...result, stepExchanges: [...grant.value.exchanges, ...(result.stepExchanges ?? [])] };
  }
}

function isOutcome<Result extends object>(result: Result): result is Result & CallOutcome {
  return "exchange" in result;
}
