export interface Unit {
  /** In the plural. */
  name: string;
  /** How many of the API's unit it holds. */
  size: number;
}

/** A quantity as it is typed. */
export interface Amount {
  text: string;
  unit: string;
}

export interface Scale {
  /** Smallest first. */
  units: readonly [Unit, ...Unit[]];
  /** Offered while the field is empty. */
  usualUnit?: string;
  fractions?: true;
  zeroAllowed?: true;
  /** What an empty field stands for. Without it, a figure is required. */
  empty?: { value: number | null; means: string };
}

export const TIME: Scale = {
  units: [
    { name: "ms", size: 1 },
    { name: "seconds", size: 1_000 },
    { name: "minutes", size: 60_000 },
    { name: "hours", size: 3_600_000 },
    { name: "days", size: 86_400_000 },
  ],
  usualUnit: "minutes",
};

export const SIZE: Scale = {
  units: [
    { name: "MB", size: 1 },
    { name: "GB", size: 1_024 },
  ],
  fractions: true,
};

export const DAYS: Scale = { units: [{ name: "days", size: 1 }], fractions: true };

export function countOf(name: string): Scale {
  return { units: [{ name, size: 1 }] };
}

export function timeOr(means: string): Scale {
  return { ...TIME, zeroAllowed: true, empty: { value: 0, means } };
}

/** In the largest unit that loses nothing. */
export function toAmount(value: number | null, { units, usualUnit, empty }: Scale): Amount {
  if (value === null || value === empty?.value) return { text: "", unit: usualUnit ?? units[0].name };
  const unit = units.findLast(({ size }) => value >= size && value % size === 0) ?? units[0];
  // `String` would write a tiny figure with an exponent, which cannot be read back.
  const text = (value / unit.size).toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 20 });
  return { text, unit: unit.name };
}

/** Some phones' keypads have no point. But "1,500" is fifteen hundred to some, and one and a half to others. */
function withDecimalPoint(text: string): string {
  return /^[1-9]\d{0,2},\d{3}$/.test(text) ? text : text.replace(/^(\d*),(\d*)$/, "$1.$2");
}

export function readAmount(amount: Amount, scale: Scale): { value: number | null } | { fault: string } {
  const text = withDecimalPoint(amount.text.trim());
  if (text === "" && scale.empty) return { value: scale.empty.value };
  if (text.includes(",")) return { fault: "Enter the number without commas, such as 0.5 or 1500." };
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) return { fault: "Enter a number, in digits." };
  const size = scale.units.find(({ name }) => name === amount.unit)?.size ?? 1;
  const value = Number((Number(text) * size).toPrecision(15));
  if (value === 0 && !scale.zeroAllowed) return { fault: "Enter a number above 0." };
  if (!scale.fractions && !Number.isInteger(value)) {
    return { fault: `Enter a whole number of ${scale.units[0].name}.` };
  }
  return { value };
}

export function amountText(value: number | null, scale: Scale): string {
  const { text, unit } = toAmount(value, scale);
  if (text === "") return scale.empty?.means ?? "";
  const figure = Number(text).toLocaleString("en-US", { maximumFractionDigits: 6 });
  return `${figure} ${text === "1" && unit !== "ms" ? unit.replace(/s$/, "") : unit}`;
}
