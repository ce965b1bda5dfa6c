import type { ReactNode } from "react";
import { messageOf } from "../../../../src/core/errors.ts";
import { firstTurn } from "../../../../src/core/schedules/cron.ts";
import { Field } from "../../../components/forms/form.tsx";
import { Input, Select } from "../../../components/forms/input.tsx";
import { Notice } from "../../../components/ui/notice.tsx";
import { cronOf, type Rhythm, WEEKDAYS } from "./rhythm.ts";

const TURNS_SHOWN = 3;
const REPEATS = [
  { value: "hourly", label: "Every hour" },
  { value: "daily", label: "Every day" },
  { value: "weekdays", label: "Monday to Friday" },
  { value: "weekly", label: "Once a week" },
  { value: "cron", label: "By a cron expression" },
] as const;
const DAYS = WEEKDAYS.map((label, day) => ({ value: String(day), label }));

interface Bound<Value> {
  value: Value;
  onValue(value: Value): void;
}

export function TimingFields({ rhythm, timezone }: { rhythm: Bound<Rhythm>; timezone: Bound<string> }): ReactNode {
  const { repeat, time, weekday, cron } = rhythm.value;
  const change = (changes: Partial<Rhythm>): void => rhythm.onValue({ ...rhythm.value, ...changes });
  const zones = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone"), timezone.value])];
  const hasTime = repeat !== "hourly" && repeat !== "cron";
  return (
    <>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Repeat">
          <Select
            options={REPEATS}
            value={repeat}
            onValue={(chosen) => change({ repeat: chosen, cron: time ? cronOf(rhythm.value) : cron })}
          />
        </Field>
        <Field label="Time zone" name="timezone">
          <Select options={zones.map((zone) => ({ value: zone, label: zone.replaceAll("_", " ") }))} {...timezone} />
        </Field>
        {repeat === "weekly" && (
          <Field label="Day">
            <Select options={DAYS} value={weekday} onValue={(day) => change({ weekday: day })} />
          </Field>
        )}
        {hasTime && (
          <Field label="At">
            <Input type="time" required value={time} onValue={(typed) => change({ time: typed })} />
          </Field>
        )}
        {repeat === "cron" && (
          <Field
            label="Cron expression"
            name="cron"
            hint="Minute, hour, day, month and weekday."
            className="col-span-2"
          >
            <Input mono required value={cron} onValue={(typed) => change({ cron: typed })} />
          </Field>
        )}
      </div>
      {(time || !hasTime) && <NextTurns cron={cronOf(rhythm.value)} timezone={timezone.value} />}
    </>
  );
}

function NextTurns({ cron, timezone }: { cron: string; timezone: string }): ReactNode {
  const turns: Date[] = [];
  try {
    while (turns.length < TURNS_SHOWN) turns.push(new Date(firstTurn({ cron, timezone }, turns.at(-1) ?? new Date())));
  } catch (error) {
    return <Notice tone="warn">{messageOf(error).replace(/^\w+: /, "")}</Notice>;
  }
  const format = new Intl.DateTimeFormat("en", { dateStyle: "full", timeStyle: "short", timeZone: timezone });
  return (
    <Notice title="Next runs">
      {turns.map((turn) => (
        <p key={turn.getTime()} className="text-muted tabular-nums">
          {format.format(turn)}
        </p>
      ))}
    </Notice>
  );
}
