import { DAY_MS, formatDuration, formatSize, parseDuration, parseSize } from "../units.ts";

export interface FieldUnit {
  /** To the number that the API takes. */
  parse(text: string): number;
  format(amount: number): string | number;
}

const UNITS: [key: RegExp, unit: FieldUnit][] = [
  [/Ms$/, { parse: parseDuration, format: (ms) => (ms === 0 ? 0 : formatDuration(ms)) }],
  [/Mb$/, { parse: parseSize, format: formatSize }],
  [/^days$|Days$/, { parse: (text) => parseDuration(text) / DAY_MS, format: (days) => days }],
];

/** The API's names end in the unit of a bare number. */
export function unitOf(key: string | number | undefined): FieldUnit | undefined {
  return UNITS.find(([pattern]) => pattern.test(String(key)))?.[1];
}
