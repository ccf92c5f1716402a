import type { Shape } from "./shapes.ts";

const COUNTED_NOUN =
  /^ (?:required |more )?(?:positional )?(?:argument|attempt|character|element|field|file|item|message|parameter|record|request|row|time|token|value)(s?)\b/;
const UNIT = /^(?: ms\b| retries\b|%)/;
const NUMBER_LEAD =
  /\b(?:position|line|column|char|offset|index|length|size|port|limit|precision|scale|base|radix|attempt|row|at (?:most|least)|than|maximum|minimum)[ :=]{1,2}$/i;
const ID_LEAD =
  /(?:(?:\b|_)(?:u?u?id|order|batch|message|device|user|customer|account|request|job|event|invoice|shipment|session|transaction|process|tenant)|[a-z]Id)(?: #?|[:=] ?)$/i;
const TIME_LEAD =
  /(?:\b|_)(?:at|since|until|before|after|date|time|timestamp|expire[ds](?: on)?)[ :=]{1,2}$/i;
const EMAIL_LEAD = /\b(?:e-?mail|mailbox|recipient|sender|(?:mail|send|deliver) to)[ :=<]{1,3}$/i;
const HOST_LEAD =
  /(?:\bhost(?:name)?|\b[Cc]onnect(?:ing|ion)? to|\bENOTFOUND|\bEAI_AGAIN|\bECONN[A-Z]{5,7}|UnknownHostException)[ :=]{1,2}$/;
const AMOUNT_LEAD =
  /\b(?:after|within|in|for|of|took|waited|than|timeout|exceed(?:s|ed)|limit|size)[ :=(]{1,2}$/i;
/** What follows these is rejected input, which can have any shape at all. */
const INPUT_LEAD = /\b(?:convert|parse|string|value|input|got|received|token|argument|key)[ :=]{1,2}$/i;
const LABEL = /\b(?:[a-z]+|ID): $/;
const PLACE_LABEL = /(?:file|directory|path|ur[il]|address|endpoint|peer|server|upstream): $/;
const EPOCH = /^\d{10}(?:\d{3}|\.\d+)?$/;

/**
 * The template is also the grouping key, so one slot must get one name, although it may hold `42` now and
 * a UUID or a date next time. Those shapes are a `value` unless the words around them say what they are.
 */
export function placeholderName(shape: Shape, text: string, before: string, after: string): string {
  if (shape === "quotation" || INPUT_LEAD.test(before)) return "value";
  const isUnderOtherLabel = LABEL.test(before) && !PLACE_LABEL.test(before);
  if ((shape === "url" || shape === "path") && !isUnderOtherLabel) return shape;
  if (ID_LEAD.test(before)) return "id";
  if (HOST_LEAD.test(before) || (shape === "address" && !isUnderOtherLabel)) return "address";
  if ((shape === "duration" || shape === "size") && AMOUNT_LEAD.test(before)) return shape;
  if (shape === "email" && EMAIL_LEAD.test(before)) return "email";
  if (TIME_LEAD.test(before) && (shape === "time" || EPOCH.test(text))) return "time";
  if (shape === "number" && (NUMBER_LEAD.test(before) || UNIT.test(after) || COUNTED_NOUN.test(after))) {
    return "number";
  }
  return "value";
}

/** Whether a word stands where only a host can, which is how `db` or `shop.example` is known for one. */
export function isHostSlot(word: string, before: string): boolean {
  return (
    HOST_LEAD.test(before) &&
    (/^localhost$|\.\w/.test(word) || /(?:host:|[A-Z]{3}|Exception:) $/.test(before))
  );
}

/** Writes the noun after a count in the plural, so that `1 row` and `2 rows` are one cause. */
export function withPluralCounts(template: string): string {
  return template.replace(/(?<=‹number›) [a-z ]{1,32}\(?/g, (words) => {
    const noun = COUNTED_NOUN.exec(words);
    if (noun === null || noun[1] === "s" || words.charAt(noun[0].length) === "(") return words;
    return `${noun[0]}s${words.slice(noun[0].length)}`;
  });
}
