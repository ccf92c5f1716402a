/** Matches any of the words, which are patterns, in any case and script. */
function anyWord(words: string): string {
  return String.raw`(?<![\p{L}\p{N}])(?:${words.trim().split(/\s+/).join("|")})(?![\p{L}\p{N}])`;
}

/** What "error" is called. It may end a longer word, as in `StoreError` or `Datenbankfehler`. */
export const ERROR_NOUN: string = `(?:error|exception|fault|failure|fehler|ausnahme|erreur|errore|excepción|exceção|fout|błąd|ошибка|исключение|错误|錯誤|异常|エラー|例外|오류|${anyWord(
  "err erro fel feil fejl virhe chyba hiba hata помилка panic fatal",
)})`;

/** Says that something did not work. */
export const FAILED: string = `(?:${anyWord(`
  fail(?:ed|s|ing)? rejected refused declined denied aborted crashed terminated
  fehlgeschlagen gescheitert abgelehnt abgebrochen échec échouée? refusée? rejetée? falló fallo fallid[oa] rechazad[oa]
  falhou falha recusad[oa] fallit[oa] rifiutat[oa] mislukt geweigerd misslyckades odrzucon[oya] сбой отклон[её]н[аоы]?
`)}|失败|失敗|실패)`;

/** Words that a complaint has, and a name, a title or an address seldom has. */
export const COMPLAINT: RegExp = new RegExp(
  `${ERROR_NOUN}|${FAILED}|n['’]t\\b|${anyWord(`
    no not cannot unable invalid illegal bad missing unknown unexpected unsupported unavailable unreachable required
    unauthori[sz]ed unauthenticated forbidden expired exceeded exhausted insufficient lost gone closed reset broken locked
    blocked busy full empty down offline timeout timed duplicate conflict deadlock mismatch overflow malformed
    corrupt(?:ed)? reached violat(?:ed|es|ion) dropped interrupted throttled overloaded in.use
    already too out.of must should could is are was were has have does did been
    nicht kein(?:e[nr]?)? ungültig\\p{L}* unbekannt\\p{L}* fehlt abgelaufen gesperrt verloren bereits ist sind wurde konnte muss
    pas aucune? impossible invalide introuvable manquante? expirée? perdue? déjà est été doit
    não inválid[oa] agotad[oa] caducad[oa] perdid[oa] insuficiente está fue foi puede debe perdió
    non impossibile scadut[oa] è niet geen ongeldige? verlopen inte ikke nie brak jest
    не нет невозможно недостаточно неверн\\p{L}+ недоступ\\p{L}+ истек\\p{L}* ист[её]к потерян\\p{L}* превышен\\p{L}*
  `)}|无法|不存在|不足|超时|无效|拒绝|丢失|ません|ました|タイムアウト|없습니다|습니다`,
  "iu",
);

/** The stages of an order, a payment, a job or a connection. */
export const STATE: RegExp = new RegExp(
  `^${anyWord(`
    new open(?:ed)? closed closing draft pending queued scheduled started running processing in.progress on.hold paused
    stopped (?:in)?active enabled disabled suspended (?:un)?locked blocked frozen created submitted approved accepted confirmed
    rejected declined authori[sz]ed captured settled (?:un)?paid refunded voided packed shipped dispatched delivered returned
    fulfilled cancell?ed completed? done finished failed expired archived deleted published (?:dis)?connected online offline
  `)}$`,
  "iu",
);

/** Matches text that ends with the pattern, as what leads up to a word does. */
export function lead(pattern: string): RegExp {
  return new RegExp(`(?:${pattern})$`, "iu");
}
