import { Cron } from "croner";
import { invalid, messageOf } from "../errors.ts";

export interface Timing {
  cron: string;
  timezone: string;
}

const EXAMPLE = 'Give minute, hour, day, month and weekday: "0 2 * * 1-5" is 02:00 on working days.';

/** The first turn after `after`, however many were missed before it. */
export function nextTurn(timing: Timing, after: Date): string | null {
  return parse(timing).nextRun(after)?.toISOString() ?? null;
}

/** Like `nextTurn`, for a timing that a user typed. */
export function firstTurn(timing: Timing, after: Date): string {
  assertTimeZone(timing.timezone);
  const turn = nextTurn(timing, after);
  if (!turn) throw invalid("invalid_cron", `cron: "${timing.cron}" names a day that never comes.`);
  return turn;
}

function parse({ cron, timezone }: Timing): Cron {
  // Given a colon, the library would read a single date.
  if (cron.includes(":")) throw invalid("invalid_cron", `cron: This is a time, not a cron expression. ${EXAMPLE}`);
  const fields = cron.split(/\s+/);
  if (fields.length === 6 && !/^\d+$/.test(fields[0] ?? "")) {
    throw invalid(
      "invalid_cron",
      `cron: With six fields the first is seconds, and a schedule runs at most once a minute. ${EXAMPLE}`,
    );
  }
  try {
    return new Cron(cron, { timezone, mode: "5-or-6-parts", sloppyRanges: true, fixedTimeRule: "no-wildcard" });
  } catch (error) {
    const cause =
      fields.length === 5 || fields.length === 6 ? ` (${messageOf(error).replace(/^CronPattern: /, "")})` : "";
    throw invalid("invalid_cron", `cron: This cannot be read${cause}. ${EXAMPLE}`);
  }
}

function assertTimeZone(timeZone: string): void {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    throw invalid(
      "invalid_timezone",
      `timezone: "${timeZone}" is not a time zone. Give a name such as Europe/Paris or UTC.`,
    );
  }
}
