import { Keyboard, LogOut, type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../components/overlays/menu.tsx";
import { useSession, useSignOut } from "../session.tsx";
import { chooseTheme, THEMES, type Theme, useTheme } from "../theme.ts";
import { showShortcuts } from "./global-shortcuts.tsx";

const THEME_LOOKS: Record<Theme, { label: string; icon: LucideIcon }> = {
  system: { label: "Match the system", icon: Monitor },
  light: { label: "Light", icon: Sun },
  dark: { label: "Dark", icon: Moon },
};

export function AccountMenu(): ReactNode {
  const { user } = useSession();
  const theme = useTheme();
  const signOut = useSignOut();
  const trigger = (
    <button
      type="button"
      className="relative flex min-w-0 shrink-0 items-center gap-2.5 rounded-md p-1.5 text-left hover:bg-hover aria-expanded:bg-hover"
    >
      <span
        aria-hidden
        className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent-ink text-xs uppercase ring-1 ring-accent/20"
      >
        {[...user.name][0]}
      </span>
      <span className="sr-only">Account: </span>
      <span className="truncate font-medium max-md:sr-only">{user.name}</span>
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>{user.email}</MenuLabel>
      {THEMES.map((one) => (
        <MenuItem key={one} icon={THEME_LOOKS[one].icon} checked={one === theme} onSelect={() => chooseTheme(one)}>
          {THEME_LOOKS[one].label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Keyboard} onSelect={showShortcuts}>
        Keyboard shortcuts
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
