import {
  Activity,
  Database,
  GitCompareArrows,
  House,
  ListChecks,
  MessagesSquare,
  Plug,
  Scale,
  Settings,
  Zap,
} from "lucide-react";

/** The sidebar's links. `g` and then `key` goes there. */
export const DESTINATIONS = [
  { group: "", label: "Home", to: "/projects/$project", icon: House, key: "h" },
  { group: "", label: "Runs", to: "/projects/$project/runs", icon: ListChecks, key: "r" },
  { group: "", label: "Compare", to: "/projects/$project/compare", icon: GitCompareArrows, key: "m" },
  { group: "", label: "Traces", to: "/projects/$project/traces", icon: Activity, key: "t" },
  { group: "Try", label: "Quick eval", to: "/projects/$project/quick-eval", icon: Zap, key: "q" },
  { group: "Try", label: "Playground", to: "/projects/$project/playground", icon: MessagesSquare, key: "p" },
  { group: "Set up", label: "Connectors", to: "/projects/$project/connectors", icon: Plug, key: "c" },
  { group: "Set up", label: "Datasets", to: "/projects/$project/datasets", icon: Database, key: "d" },
  { group: "Set up", label: "Evaluators", to: "/projects/$project/evaluators", icon: Scale, key: "e" },
  { group: "Set up", label: "Settings", to: "/projects/$project/settings", icon: Settings, key: "s" },
] as const;
