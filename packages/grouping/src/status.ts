import { isErrorCode } from "./codes.ts";

const ANY_STATUS = /^[1-5]\d\d$/;
const STATUS_LEAD = /(?:\bhttps?(?:\/[\d.]{1,3})?|status(?:[ _-]?code)?(?: of| is| was)?)[\s:=([]{0,3}$/i;

/** Where the wording only hints at a status, the figures must be a status that servers send. */
const COMMON_STATUS = /^(?:20[0-7]|30[1-8]|4(?:0\d|1[0-8]|2[1-9]|31|51|99)|5(?:0\d|1[01]|2\d))$/;
const HINT_BEFORE =
  /(?:\b(?:code(?: explanation)?|error|response)|(?:http|api|response|status)\w{0,12}(?:error|exception)|\bfailed with)[\s:=([]{1,3}$/i;
const ANSWER_VERB = /\b(?:returned|responded|replied|answered)(?: with)?(?: an?)?:? $/i;
const COUNTED = /^ (?:ms\b|[a-z]+[^su\W]s\b)/;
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
  return (before === "" || ANSWER_VERB.test(before)) && !COUNTED.test(after);
}
