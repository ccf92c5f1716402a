import type { LogSettings } from "@respool/contracts";
import type { Act } from "../act.ts";

export interface LogSettingChange {
  name: keyof LogSettings;
  value: LogSettings[keyof LogSettings];
  at: number;
}

/** The settings that somebody has changed. They hold for the whole server. */
export interface LogSettingsStore {
  read(): Promise<LogSettingChange[]>;
  /** Recorded in the audit trail of every workspace. */
  save(changed: Partial<LogSettings>, act: Act): Promise<void>;
}
