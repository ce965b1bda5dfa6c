import type { Socket } from "../../../../platform/outbound/socket.ts";
import type { ServerProfile } from "./server-profile.ts";

const QUIET_MS = 150;
const EXPECTED_MS = 2_000;
const MOST_FRAMES = 20;

/** What a server says before it is asked is no answer, so it is let finish. Returns those frames. */
export async function awaitGreeting(socket: Socket, profile: ServerProfile, hasOpened: boolean): Promise<string[]> {
  const frames: string[] = [];
  const { knowsGreeting, greetings } = profile;
  if (knowsGreeting && greetings === 0) return frames;
  let timer: ReturnType<typeof setTimeout> | undefined;
  await new Promise<void>((resolve) => {
    // The reply to an opening frame takes a round trip.
    timer = setTimeout(resolve, greetings > 0 ? EXPECTED_MS : QUIET_MS * (hasOpened ? 4 : 1));
    socket.listener = {
      closed: () => resolve(),
      frame(text) {
        frames.push(text);
        clearTimeout(timer);
        if (frames.length >= (knowsGreeting ? greetings : MOST_FRAMES)) resolve();
        else timer = setTimeout(resolve, QUIET_MS);
      },
    };
  });
  clearTimeout(timer);
  socket.listener = null;
  if (!knowsGreeting && !socket.closing) profile.greeted(frames.length);
  return frames;
}
