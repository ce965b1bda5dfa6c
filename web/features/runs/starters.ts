import { CalendarClock, Webhook } from "lucide-react";

/** The pages that make a suite run by itself. With `edit=new` and `suite`, each opens its form for that suite. */
export const STARTERS = [
  { label: "Run on a schedule", icon: CalendarClock, to: "/projects/$project/settings/schedules" },
  { label: "Run on each deploy", icon: Webhook, to: "/projects/$project/settings/triggers" },
] as const;
