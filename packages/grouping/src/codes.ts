import { ERROR_NOUN, FAILED, lead } from "./vocabulary.ts";

/** `-803`, `42S02`, `0x80070005`, `5.1.1`, `PAY-4012`. An id or a time has more figures. */
export const CODE_SHAPE: RegExp =
  /^(?:-?\d{1,6}|-2\d{9}|0x[\dA-Fa-f]{1,8}|\d[\dA-Z]{4}|\d\.\d{1,3}\.\d{1,3}|(?:[A-Z]{1,12}[-_.]){0,3}[A-Z]{0,12}(?<!^)\d{1,6}(?:[A-Z]\d{0,3}|_[A-Z_]{1,30})?)$/;

const GAP = String.raw`["']?[\s:：=>#([{]{0,4}`;
const KIND_OF_CODE = `(?:${ERROR_NOUN}|status|reason|return|result|response|reply|exit|vendor|native|sql|decline|close|grpc|smtp|completion|condition|sub)`;
const CALLED_A_CODE = lead(
  `(?:${[
    String.raw`${KIND_OF_CODE}[ _.-]?(?:code|number|num|no\.?|nr\.?|nummer|kod)(?: is| was| of)?`,
    String.raw`(?:${ERROR_NOUN}|${FAILED}|exited|closed|returned|responded|finished|ended|disconnected)[\s:,(]{1,3}(?:(?:with|mit|avec le|con el|con|com|met|с) )?(?:the )?(?:code|status|código|codice|кодом|код)`,
    String.raw`(?:^|[\n([{]|[,;] )code|(?<![\p{L}_])code(?= ?=)`,
    String.raw`\b(?:sql[ _]?state|pgcode|errno|hresult|hr|ntstatus|winerror|os error|mqrc|rc|retcode|sqlerrm|(?:exit )?status(?= ?=)|exit status|exited with|signal|reason(?=[ =]$)|websocket: close|grpc[ _-]status)`,
    "code d['’]erreur|code erreur|code retour|código d[eo] (?:error|erro)|codice (?:di )?errore|kod błędu|код ошибки|错误代?码|錯誤代?碼|エラーコード|오류 ?코드",
  ].join("|")})${GAP}`,
);
/** `Fehler 12`, `error[E0382]`, `SqlException (0x80131904)`. After a colon stands the message, which may begin with a value. */
const AFTER_ERROR = lead(String.raw`(?<!key|index|value)${ERROR_NOUN}(?: #?| ?[([]|#|=)|(?:^|\n)Msg `);
/** `ERROR 1062 (23000)`, `SQLSTATE[HY000] [2002]`, `550 5.1.1`. */
const AFTER_CODE = lead(
  String.raw`(?:error \d{1,6} \(|\[(?:HY|IM|\d\d)[05PST]\d\d\] ?\[|sqlstate\[\w{5}\]: [a-z ]{1,30}: )`,
);
/** The first of a code and its text: `StoreError: (12, 'Lock timeout')`. */
const OPENS_PAIR = lead(String.raw`(?<!key)${ERROR_NOUN}\)?:? ?[([]`);
const OPENS_STATEMENT = /(?:^|\n|: |\] )[[(]?$/;
const AFTER_FAILURE = lead(`(?:${ERROR_NOUN}|${FAILED})(?: with|:)? [[(]?`);
/** These letters start the id of a thing, as in `ORD-1234: not found`. */
const ID_PREFIX =
  /^(?:ORD(?:ER)?|INV(?:OICE)?|SKU|[PS]O|U?ID|USE?R|CUS(?:T(?:OMER)?)?|ACC(?:T|OUNT)?|TXN?|TRX|REQ|REF|JOB|TASK|MSG|EVT|DEV(?:ICE)?|LOT|BATCH|ITEM|PROD(?:UCT)?|ART|SHIP|SHP|TICKET|CASE|DOC|EMP|SN|[A-DF-Z])[-_]?\d/;
/** Its class, and a subclass as the databases give them out. */
const SQLSTATE = /^(?:08|2[1-8]|3[DF]|4[024]|5[3-8]|HY|IM|P0|XX)[05PST]\d\d$/;
const BEFORE_COLON = lead(`(?:${ERROR_NOUN}:|(?<!zip |postal |post)code) `);
const COUNTED = /^ ?(?:ms\b|%|of\b|times\b|[a-z]+[^su\W]s\b)/;

/** Whether a word with figures names the error, as `40001` does after `SQLSTATE`. */
export function isErrorCode(word: string, before: string, after: string): boolean {
  if (!CODE_SHAPE.test(word)) return false;
  if (CALLED_A_CODE.test(before) || AFTER_CODE.test(before)) return true;
  if (OPENS_PAIR.test(before) && after.startsWith(",")) return /^, [bu]?["']/.test(after);
  if (/^[45]\.\d+\.\d+$/.test(word)) return /\b[45]\d\d[ -]$/.test(before);
  if (/^[45]\d\d$/.test(word) && /^[ -][45]\.\d+\.\d/.test(after)) return true;
  if (SQLSTATE.test(word) && /(?:^|\]|\s)[[(]$/.test(before) && /^[\])]/.test(after)) return true;
  if (/^\d/.test(word) && BEFORE_COLON.test(before) && after.startsWith(": ")) return true;
  if (/^\d\d?$/.test(word) && /^ [A-Z_]{7,}:/.test(after)) return true;
  if (AFTER_ERROR.test(before) && !ID_PREFIX.test(word)) return !COUNTED.test(after);
  if (/^0x[8Cc][\dA-Fa-f]{7}$/.test(word) && AFTER_FAILURE.test(before)) return true;
  if (!/^[A-Z].*\d\d/.test(word) || ID_PREFIX.test(word)) return false;
  if (OPENS_STATEMENT.test(before) && /^(?:[\])]?:|[\])] | - | {1,2}[A-Z][a-z])/.test(after)) return true;
  return AFTER_FAILURE.test(before) && /^(?:$|[\n\])])/.test(after);
}

const ANY_STATUS = /^[1-5]\d\d$/;
const STATUS_LEAD = /(?:\bhttps?(?:\/[\d.]{1,3})?|status(?:[ _-]?code)?(?: of| is| was)?)[\s:=([]{0,3}$/i;

/** Where the wording only hints at a status, the figures must be a status that servers send. */
const COMMON_STATUS = /^(?:20[0-7]|30[1-8]|4(?:0\d|1[0-8]|2[1-9]|31|51|99)|5(?:0\d|1[01]|2\d))$/;
const HINT_BEFORE =
  /(?:\b(?:code(?: explanation)?|error|response)|(?:http|api|response|status)\w{0,12}(?:error|exception)|\bfailed with)[\s:=([]{1,3}$/i;
const ANSWER_VERB = /\b(?:returned|responded|replied|answered)(?: with)?(?: an?)?:? $/i;
const UNIT_AFTER = /^ (?:ms\b|[a-z]+[^su\W]s\b)/;
const REASON_PHRASE =
  /^(?: |(?:\)|:|,| -) | \()(?:OK|Moved|Found|See Other|Bad (?:Request|Gateway)|Unauthori[sz]ed|Payment Required|Forbidden|Not (?:Found|Allowed|Acceptable|Implemented|Modified)|Method Not|Request (?:Time|Entity|Header)|Conflict|Gone|Precondition|(?:Payload|Content|URI) Too|Unsupported Media|Unprocessable|Locked|Too Many Requests|Internal Server|Service (?:Temporarily )?Unavailable|Gateway Time|(?:Client|Server) Error|status\b|response\b)/;

const CODE = /^-?[\dA-Z_-]{1,10}$/;
const CODE_LEAD =
  /(?:\b(?:errno|sqlstate|err(?:or)?[ _]?code)[\s:=([]{1,3}|\b(?:win)?error #?|(?:^|\n|\(|, )code[ :=] ?|\bcurl: \()$/i;
const LETTERED_CODE = /^[A-Z]{1,8}[-_]?\d{1,6}$/;
const PROCESS_EXIT = /\bexit(?:ed)?(?: with)? \w+[ :]{1,2}$/i;

/** Whether figures name the error, as an HTTP status or an errno does, judging by the text around them. */
export function namesTheError(figures: string, before: string, after: string): boolean {
  if (CODE.test(figures) && CODE_LEAD.test(before)) return true;
  if (isErrorCode(figures, before, after)) return true;
  if (before === "" && after === "" && LETTERED_CODE.test(figures)) return true;
  return ANY_STATUS.test(figures) && !PROCESS_EXIT.test(before) && isHttpStatus(figures, before, after);
}

function isHttpStatus(figures: string, before: string, after: string): boolean {
  if (STATUS_LEAD.test(before)) return true;
  if (!COMMON_STATUS.test(figures)) return false;
  if (HINT_BEFORE.test(before) || REASON_PHRASE.test(after)) return true;
  if (/(?:^|\b(?:got|received) )$/i.test(before) && /^ from\b/.test(after)) return true;
  return (before === "" || ANSWER_VERB.test(before)) && !UNIT_AFTER.test(after);
}
