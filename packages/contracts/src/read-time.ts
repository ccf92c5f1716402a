const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const DAY = String.raw`(?<year>\d{4})[-/]?(?<month>\d\d)[-/]?(?<day>\d\d)`;
const MAIL_DAY = String.raw`(?:[a-z]{3}, )?(?<mailDay>\d\d?) (?<monthName>[a-z]{3}) (?<mailYear>\d{4})`;
const CLOCK = String.raw`(?<hour>\d\d|\d(?=:)):?(?<minute>\d\d)(?::?(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?`;
// In a query, a "+" that was not escaped arrives as a space.
const OFFSET = String.raw` ?(?:UTC|GMT)?(?<sign>[-+−]| (?=\d\d:?\d\d))(?<hours>\d\d)(?::?(?<minutes>\d\d))?`;
// Go and Java write the zone's name after its offset.
const ZONE_NAME = String.raw`(?: (?![AP]M)[A-Z]{3,5}|\[[\w/+-]+\])?`;
const TIME = new RegExp(`^(?:${DAY}|${MAIL_DAY})[T ]${CLOCK}(?: ?(?:Z|UTC|GMT)|${OFFSET})${ZONE_NAME}$`, "i");

/**
 * A time as people and programs write it, in the form of RFC 3339; or null. Nothing is guessed: the text must
 * give its zone, and a month in figures must follow the year. Whether that day exists is not checked.
 */
export function inRfc3339(text: string): string | null {
  const parts = TIME.exec(text.trim())?.groups;
  if (!parts) return null;
  const two = (figures: string | number = 0): string => String(figures).padStart(2, "0");
  const month = parts.month ?? MONTHS.indexOf(parts.monthName?.toLowerCase() ?? "") + 1;
  const day = `${parts.year ?? parts.mailYear}-${two(month)}-${two(parts.day ?? parts.mailDay)}`;
  const clock = `${two(parts.hour)}:${parts.minute}:${two(parts.second)}${parts.fraction ? `.${parts.fraction}` : ""}`;
  const sign = parts.sign === "+" || parts.sign === " " ? "+" : "-";
  return `${day}T${clock}${parts.sign ? `${sign}${parts.hours}:${two(parts.minutes)}` : "Z"}`;
}
