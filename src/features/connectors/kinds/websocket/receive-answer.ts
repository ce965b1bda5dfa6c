import type { WebSocketSettings } from "../../../../core/contracts/connector.ts";
import { AppError } from "../../../../core/errors.ts";
import { formatMegabytes, LIMITS } from "../../../../core/limits.ts";
import type { Fault } from "../../../../core/response/classify-status.ts";
import type { Frames } from "../../../../core/response/streams/frames.ts";
import { failureOf } from "../../../../core/validation/error-place.ts";
import type { Reply } from "../../../../platform/outbound/receive.ts";
import type { Closing, Socket } from "../../../../platform/outbound/socket.ts";
import type { Transfer } from "../../../../platform/outbound/transport.ts";
import type { ServerProfile } from "./server-profile.ts";

/** The silence that shows a lone frame to be whole: one that is named as the answer, and any other. */
const CONFIRM_MS = { named: 2_000, unnamed: 5_000 };
/** A test does not wait out its whole time for an end that nothing describes. */
const TRIAL_SILENCE_MS = 8_000;
const NORMAL_CLOSE = [1000, 1005];
/** "Try again later". */
const BUSY_CLOSE = 1013;
const HOW_TO_END = "Say when an answer is complete, with websocket.done_when or websocket.quiet_ms.";

export interface Waiting {
  settings: WebSocketSettings;
  profile: ServerProfile;
  timeoutSeconds: number;
  trial: boolean;
  signal: AbortSignal | undefined;
}

/** Sends one frame, and fills `frames` until the answer is complete. Time spent making sure of that is not latency. */
export async function ask(socket: Socket, message: string, frames: Frames, waiting: Waiting): Promise<Transfer> {
  const { settings, profile, timeoutSeconds, signal } = waiting;
  const startedAt = Date.now();
  const arrivals: Reply["arrivals"] = [];
  const { promise, resolve } = Promise.withResolvers<Fault | null>();
  const finish = (fault: Fault | null): void => {
    socket.listener = null;
    resolve(fault);
  };
  const interrupt = (): void => finish(lost("interrupted", "The call was stopped before it finished."));
  let isOverdue = false;
  const deadline = setTimeout(() => {
    isOverdue = true;
    if (!looksWhole(frames, waiting)) finish(timedOut(frames, timeoutSeconds));
  }, timeoutSeconds * 1000);
  let silence: ReturnType<typeof setTimeout> | undefined;
  let saidAt = startedAt;

  function watchSilence(): void {
    clearTimeout(silence);
    if (settings.quiet_ms) silence = setTimeout(() => finish(null), settings.quiet_ms);
    else if (looksWhole(frames, waiting)) silence = setTimeout(confirm, silenceToConfirm(frames, saidAt - startedAt));
    else if (waiting.trial && !frames.hasKnownEnd && !settings.done_on_close)
      silence = setTimeout(() => finish(endUnknown()), TRIAL_SILENCE_MS);
  }
  function confirm(): void {
    profile.confirmed(frames.shape, frames.trailing === 0);
    finish(null);
  }

  socket.listener = {
    closed: (closing) => finish(afterClose(closing, frames, waiting)),
    frame(text, arrivedAt) {
      const { said, completion } = frames;
      const fault = take(frames, text);
      if (fault) return finish(fault);
      if (arrivals.at(-1)?.[1] === arrivedAt - startedAt) arrivals.pop();
      arrivals.push([frames.body.length, arrivedAt - startedAt]);
      profile.marksEnds ||= frames.wasMarked;
      if (frames.said === said && frames.completion !== "ended") {
        // Between two parts of an answer, a server may only say that it is typing.
        if (completion === "likely" && frames.isAtWork && !isOverdue) watchSilence();
        return;
      }
      saidAt = arrivedAt;
      if (completion === "likely") profile.confirmed(frames.shape, false);
      const isKnownWhole = looksWhole(frames, waiting) && !frames.trailsOff && profile.answersAtOnce(frames.shape);
      if (isOverdue) finish(timedOut(frames, timeoutSeconds));
      else if (frames.completion === "ended" || isKnownWhole) finish(null);
      else watchSilence();
    },
  };
  signal?.addEventListener("abort", interrupt);
  if (signal?.aborted) interrupt();
  else if (socket.closing) finish(afterClose(socket.closing, frames, waiting));
  else socket.send(message);

  const fault = await promise;
  clearTimeout(deadline);
  clearTimeout(silence);
  signal?.removeEventListener("abort", interrupt);
  const reply = { status: 101, headers: socket.headers, body: frames.body, arrivals };
  return { startedAt, latencyMs: (fault ? Date.now() : saidAt) - startedAt, reply, fault };
}

function take(frames: Frames, text: string): Fault | null {
  const refused = (error: Fault["error"]): Fault => ({ kind: "failed", error, retryable: false, replied: true });
  if (frames.body.length + text.length > LIMITS.responseBytes) {
    const message = `The response is over the limit of ${formatMegabytes(LIMITS.responseBytes)}.`;
    return refused({ code: "response_too_large", message });
  }
  try {
    frames.add(text);
    return null;
  } catch (error) {
    return refused(failureOf(error));
  }
}

function looksWhole({ completion, hasKnownEnd }: Frames, { settings, profile }: Waiting): boolean {
  return (
    completion === "likely" && (hasKnownEnd || !profile.marksEnds) && !settings.quiet_ms && !settings.done_on_close
  );
}

/** A system that is slow to begin is slow to go on. */
function silenceToConfirm({ isNamedWhole, hasKnownEnd, trailsOff }: Frames, tookMs: number): number {
  return Math.max(hasKnownEnd || (isNamedWhole && !trailsOff) ? CONFIRM_MS.named : CONFIRM_MS.unnamed, tookMs);
}

function afterClose({ code, reason, cause }: Closing, frames: Frames, waiting: Waiting): Fault | null {
  if (cause instanceof AppError && cause.kind === "unavailable")
    return { kind: "unavailable", error: failureOf(cause) };
  const isWhole = waiting.settings.done_on_close
    ? frames.said > 0
    : looksWhole(frames, waiting) && (frames.isNamedWhole || frames.hasKnownEnd);
  const isNormal = code !== null && NORMAL_CLOSE.includes(code);
  if (isNormal && isWhole) return null;
  const how =
    code === null ? "The connection was lost" : `The server closed the socket (code ${code}${reason && `: ${reason}`})`;
  const advice = isNormal && frames.said > 0 ? " If that is how it ends an answer, set websocket.done_on_close." : "";
  const message = `${how} before the answer was complete.${advice}`;
  if (code === BUSY_CLOSE) return { kind: "throttled", error: { code: "rate_limited", message }, wait_ms: null };
  return lost("socket_closed", message);
}

function timedOut({ said, hasKnownEnd }: Frames, seconds: number): Fault {
  if (said === 0)
    return lost("timeout", `The socket sent no answer within ${seconds} s. Check the body, or raise timeout_seconds.`);
  return lost(
    "timeout",
    `The answer did not end within ${seconds} s. ${hasKnownEnd ? "Raise timeout_seconds." : HOW_TO_END}`,
  );
}

function endUnknown(): Fault {
  return lost("answer_end_unknown", `The socket fell silent with no frame that marks the end. ${HOW_TO_END}`);
}

function lost(code: string, message: string): Fault {
  return { kind: "failed", error: { code, message }, retryable: true, replied: false };
}
