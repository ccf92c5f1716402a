import { COMPLAINT, ERROR_NOUN, FAILED, lead, STATE } from "./vocabulary.ts";

const REACH_CHARS = 80;
const MOST_JUDGED_CHARS = 400;
export const HTTP_METHOD = "(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT|TRACE)";

/** After these, a quotation is the message itself: `msg="disk full"`, `OSError('disk full')`. */
const MESSAGE_LEAD =
  /(?:\b(?:msg|message|err|error|reason|desc|details?|cause) ?[=:] ?|(?<!Key)(?:Error|Exception)(?:\((?:-?\d{1,5}, )?|: )|\b(?:failed with|with (?:error|message)):? )$/;
const SENTENCE_START = /^[^"'`]{1,30} /;

/** What stands between a lead and its quotation in the notations of many languages: `": "`, ` => `, `(Some(`, `, <<`. */
const GAP = String.raw`["')\]]?(?:[\s:：=>,([{<\\-]|Some\(|String\()*`;
const REASON_NOUN = String.raw`(?:${ERROR_NOUN}|timeout(?=\()|message|msg|reason|cause|(?<!\p{L})(?:details?|response|reply|answer|grund|ursache|meldung|raison|motif|mensaje|motivo|causa|razón|mensagem|messaggio|reden|melding|powód|komunikat|причина|сообщение)|原因|理由)`;
const REPORTS = String.raw`\b(?:said|says|saying|replied|responded|answered|reported|reports|returned|raised|threw|because|due to|caused by|panicked at|meldet|antwortete)`;
const REASON_LEAD = lead(
  `(?:${REASON_NOUN}(?:[ _-]?(?:text|description|string))?(?: was| is)?|(?:${FAILED}|${REPORTS})(?: with| mit| avec| con)?)${GAP}`,
);
/** A code and its text: `(12, 'Lock timeout')`, `('HY000', 'Link lost')`, `error 12: "Lock timeout"`. */
const CODE_AND_TEXT_LEAD = lead(
  String.raw`(?:${ERROR_NOUN}|errno|code|status|${FAILED}|^|\p{L}:(?= [([]))\)?[\s:=([{#]{0,4}(?:-?\d{1,6}(?:, \d{1,6})?|['"][A-Z_-]{0,5}\d[\dA-Z]{0,5}['"])[\])]?[,:]? ?(?:(?:text|description)=)?`,
);
/** What follows these is the sender's data, however it reads. */
const INPUT_LEAD = lead(
  String.raw`KeyError(?:: |\()|\b(?:(?:string|value|input|literal|token|argument|key|entry|text|name|title|subject|note|comment|description|label|query|term|field|column|property|body|payload|content|data|got|received|given|found|exist|for|near|parse|convert|wert|eingabe|valeur|valor)|(?:invalid|unknown|unexpected|unsupported|unrecogni[sz]ed|illegal|malformed|bad|duplicate|no such|convert|parse)\b[^:"'\n]{0,50})${GAP}`,
);
/** Where a word of `INPUT_LEAD` leads to a reason after all. */
const REASON_FIELD = lead(
  String.raw`err(?:or)?[ _-]?(?:text|description|string)\W*|\bcode=\w+, (?:text|description)=|\b(?:with|error) (?:message|reason)\W*|\bErr\W? value: `,
);
/** After a thing that failed may stand its name as well as the reason: `Order failed: "Garden hose, green"`. */
const THING_LEAD = lead(
  String.raw`\b(?:order|item|product|article|row|record|customer)(?: \S*\d)? (?:failed|rejected): (?:\(\d+, )?`,
);
/** Too common in names to mark a complaint, but enough to leave a doubt: a participle, a negation, a noun of trouble. */
const HINT_OF_REASON =
  /\w{2}(?:ed|ing|[ai]ble|tion)\b|\b(?:un|in|mis|dis|over|under|non)\w{4}|\b(?:wrong|stale|late|low|old|negative|zero|only|needs?|hold|limit|quota|fraud|risk|stolen|problem|issue|outage|shortage|stock|credit|payment|card|price|quantity|amount|address|account|access|permission|server|service|database|network|gateway|format)s?\b/i;
const PAYLOAD_LEAD = /\b(?:[a-z]+ing|process|handle|deliver|send|publish) (?:the )?message $/i;
const FILE_NAME = /\w\.[a-z]{2,4}$/;
const OPENS_CLAUSE = /(?:^|[\n:：=>,([{<–-]|[.!] ) ?\\?$/;
const ENDS_CLAUSE = /^(?:$|[\n,;.)\]}>。]| [([{-]| \w+[=:]| (?:at|in|on|for|from|while|when|after|during) )/;

const STATE_NOUN = String.raw`(?:stat(?:e|us)|zustand|état|statut|estado|stato|статусе?|состояни[еи]|状态|状態|ステータス|(?<!\p{L})(?:phase|stage|step|operation|action))`;
const STATE_LEAD = lead(`${STATE_NOUN}(?: is| was| of)?${GAP}`);
const STATE_TAIL = new RegExp(`^ ${STATE_NOUN}(?!\\p{L})`, "iu");
const CHANGE_LEAD = lead(
  String.raw`(?:\b(?:is|was|are|be|been|already|still|currently|not|in|from|to|as|expected|but|got|found|transition|order|payment|job)|->|→|=>):? ?`,
);
const TRANSITION_LEAD = lead(
  String.raw`(?:transition|cannot go|${STATE_NOUN}).{0,50}(?:\b(?:from|to|but was|but is|von|nach)|->|→):? ?`,
);
const PLACE_LEAD =
  /\b(?:ship|deliver|tax|address|billing|warehouse|branch|city|county|country|zip|oauth|csrf)/i;
const CODE_LEAD = lead(`(?:code|kind|type|${REASON_NOUN}|${FAILED}(?: with)?)${GAP}`);

/** These name a failure wherever they stand. */
const TELLING = new RegExp(
  [
    String.raw`^${HTTP_METHOD} (?:[/*]|https?://|[\w.-]+:\d|[\w-]+/)`,
    String.raw`^(?:HTTP/[\d.]+ [1-5]\d\d|[45]\d\d (?:Bad|Un[a-z]+|Payment|Forbidden|Not|Method|Request|Conflict|Gone|Precondition|Payload|Content|Locked|Too|Internal|Service|Gateway))\b`,
    String.raw`^(?:\w+\.)*[A-Z]\w*(?:Error|Exception)(?::|$)`,
    "^E(?:CONN[A-Z]+|TIMEDOUT|PIPE|NOTFOUND|NOENT|ACCES|PERM|NOSPC|HOSTUNREACH)$",
  ].join("|"),
);
const METHOD_ALONE = new RegExp(`^${HTTP_METHOD}$`);
const ERROR_DOCUMENT = /^\{.*\b(?:error|message|reason|detail)\\?["']: ?\\?["'{]/s;
const ONE_NAME = /^\p{L}[\p{L}_ -]{2,39}$/u;
const WORDY = /\p{L}[^ ]* .*\p{L}|[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]{4}/su;
/** As names and titles are written. */
const CAPITALISED = /^(?!.*(?:^| )(?!(?:of|the|and|to|an?|van|von|de|der) )\p{Ll})\p{Lu}/su;

function mayBeReason(content: string): boolean {
  return !/^[A-Z][ -~]*$/.test(content) || HINT_OF_REASON.test(content);
}

function isReason(content: string, before: string, after: string): boolean {
  const complains = COMPLAINT.test(content.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "));
  const endsClause = ENDS_CLAUSE.test(after);
  if (!WORDY.test(content)) {
    const isNamedReason = /\b(?:reason|cause)["']?[ :=]+$/i.test(before);
    return (
      endsClause &&
      ONE_NAME.test(content) &&
      (isNamedReason || (complains && (CODE_LEAD.test(before) || CODE_AND_TEXT_LEAD.test(before))))
    );
  }
  if (PAYLOAD_LEAD.test(before)) return complains && endsClause;
  const isName = CAPITALISED.test(content) || (THING_LEAD.test(before) && !mayBeReason(content));
  if (CODE_AND_TEXT_LEAD.test(before)) return endsClause && (complains || !isName);
  // In `TypeError: 'a b' is not callable` the message goes on, so the quotation is only a part of it.
  if (REASON_LEAD.test(before))
    return endsClause ? complains || !isName : complains && !/^ (?:is|has|was|object)\b/.test(after);
  return (
    complains &&
    !isName &&
    endsClause &&
    OPENS_CLAUSE.test(before) &&
    !(FILE_NAME.test(content) && content.split(" ").length < 4)
  );
}

function isState(content: string, before: string, after: string): boolean {
  if (!ONE_NAME.test(content)) return false;
  const isCalledOne = STATE_LEAD.test(before) || STATE_TAIL.test(after) || TRANSITION_LEAD.test(before);
  if (STATE.test(content) && (isCalledOne || CHANGE_LEAD.test(before))) return !/\benum\b/.test(before);
  const isPlace = PLACE_LEAD.test(before) && /state\W*$/i.test(before) && /^\p{Lu}\p{Ll}/u.test(content);
  const isInput = INPUT_LEAD.test(before) && !/transition|\bin (?:the )?\w*\W*$/i.test(before);
  return isCalledOne && !isPlace && !isInput;
}

/** Whether a quotation says what went wrong, as a reason, a request line or a state does, and is no mere value. */
export function isQuotedWording(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - REACH_CHARS), start);
  const after = text.slice(end, end + REACH_CHARS);
  const quoted = text.slice(start + 1, Math.min(end - 1, start + MOST_JUDGED_CHARS));
  if (MESSAGE_LEAD.test(before)) {
    if (/= ?$/.test(before) || (SENTENCE_START.test(quoted) && /^(?:$|[\n,)])/.test(after))) return true;
  }
  const content = quoted.replace(/^["']|\\$/g, "").trim();
  if (TELLING.test(content) || isState(content, before, after)) return true;
  if (ERROR_DOCUMENT.test(content)) return true;
  const isInput = INPUT_LEAD.test(before) && !REASON_FIELD.test(before);
  return !isInput && (METHOD_ALONE.test(content) || isReason(content, before, after));
}
