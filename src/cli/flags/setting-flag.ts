import type { Option } from 'commander';

/** How one setting is spelled on the command line, in both directions. */
export interface SettingFlag {
  options: Option[];
  /** The setting's unchecked value, from what commander parsed; undefined where no flag was given. */
  read(parsed: Record<string, unknown>): unknown;
  /** The flags that give the setting this value, one for each item of a list. */
  write(value: unknown): string[];
}
