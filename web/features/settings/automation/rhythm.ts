type Repeat = "hourly" | "daily" | "weekdays" | "weekly" | "cron";

/** A cron expression in the terms of someone who does not write them. */
export interface Rhythm {
  repeat: Repeat;
  /** HH:MM */
  time: string;
  /** From "0", for Sunday. */
  weekday: string;
  /** Used only when `repeat` is `cron`. */
  cron: string;
}

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const HOURLY = "0 * * * *";
const AT_ONE_TIME = /^([0-5]?\d) ([01]?\d|2[0-3]) \* \* (\*|1-5|[0-6])$/;

export function rhythmOf(cron: string): Rhythm {
  const [, minute, hour, days] = AT_ONE_TIME.exec(cron) ?? [];
  if (!minute || !hour || !days)
    return { repeat: cron === HOURLY ? "hourly" : "cron", time: "02:00", weekday: "1", cron };
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (days === "*" || days === "1-5") return { repeat: days === "*" ? "daily" : "weekdays", time, weekday: "1", cron };
  return { repeat: "weekly", time, weekday: days, cron };
}

export function cronOf({ repeat, time, weekday, cron }: Rhythm): string {
  if (repeat === "cron") return cron.trim();
  if (repeat === "hourly") return HOURLY;
  const [hour, minute] = time.split(":").map(Number);
  return `${minute} ${hour} * * ${{ daily: "*", weekdays: "1-5", weekly: weekday }[repeat]}`;
}

export function describeCron(cron: string): string {
  const { repeat, time, weekday } = rhythmOf(cron);
  const words: Record<Repeat, string> = {
    hourly: "Every hour",
    daily: `Every day at ${time}`,
    weekdays: `Weekdays at ${time}`,
    weekly: `${WEEKDAYS[Number(weekday)]}s at ${time}`,
    cron,
  };
  return words[repeat];
}
