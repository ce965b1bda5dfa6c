import {
  Activity,
  Database,
  FlaskConical,
  GitCompareArrows,
  House,
  Layers,
  ListChecks,
  MessagesSquare,
  Plug,
  Radar,
  Scale,
  Settings,
  Zap,
} from "lucide-react";

/** `g` and then `key` goes there. The sidebar has those with a group. */
export const DESTINATIONS = [
  { group: "", label: "Home", to: "/projects/$project", icon: House, key: "h" },
  { group: "", label: "Suites", to: "/projects/$project/suites", icon: Layers, key: "u" },
  { group: "", label: "Runs", to: "/projects/$project/runs", icon: ListChecks, key: "r" },
  { group: null, label: "Compare", to: "/projects/$project/compare", icon: GitCompareArrows, key: "m" },
  { group: "Try", label: "Quick eval", to: "/projects/$project/quick-eval", icon: Zap, key: "q" },
  { group: "Try", label: "Playground", to: "/projects/$project/playground", icon: MessagesSquare, key: "p" },
  { group: "Try", label: "Experiments", to: "/projects/$project/experiments", icon: FlaskConical, key: "x" },
  { group: "Production", label: "Traces", to: "/projects/$project/traces", icon: Activity, key: "t" },
  { group: "Production", label: "Monitors", to: "/projects/$project/monitors", icon: Radar, key: "o" },
  { group: "Set up", label: "Connectors", to: "/projects/$project/connectors", icon: Plug, key: "c" },
  { group: "Set up", label: "Datasets", to: "/projects/$project/datasets", icon: Database, key: "d" },
  { group: "Set up", label: "Evaluators", to: "/projects/$project/evaluators", icon: Scale, key: "e" },
  { group: "Set up", label: "Settings", to: "/projects/$project/settings", icon: Settings, key: "s" },
] as const;
