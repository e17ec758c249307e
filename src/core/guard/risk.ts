/** Whether a control or an address may delete, pay, send or log out. No structure tells that, so this goes by words. */

import { percentDecoded } from "../privacy/percent-decoded.ts";
import type { NodeFacts } from "../trace/node.ts";

export type Risk = NonNullable<NodeFacts["risk"]>;

interface Vocabulary {
  /** Whole words and phrases, as patterns in lower case. */
  words: string;
  /** Matched anywhere: scripts that are written without spaces, and symbols. */
  unspaced: string;
  /** Words that are as often the name of a page. They count only in the name of a control that is no link. */
  ambiguous: string;
  /** What icon sets call their pictures of it, beyond the words above. */
  icons: string;
}

const VOCABULARY: Record<Risk, Vocabulary> = {
  "log-out": {
    words: `(log|sign) ?(me )?(out|off)|(end|close|kill) (my |this |all )?sessions?|abmelden|ausloggen|sitzung beenden
      |d[ée]connexion|d[ée]connecter|cerrar sesi[óo]n|desconectar|(terminar|encerrar) sess[ãa]o|sair|esci|disconnetti
      |uitloggen|afmelden|logga ut|logg? u[dt]|kirjaudu ulos|wyloguj|odhl[áa]sit|kijelentkez[ée]s|deconectare|çıkış
      |oturumu kapat|выйти|выход|вийти|αποσύνδεση|đăng xuất|keluar|تسجيل الخروج|התנתק|התנתקות|लॉग आउट|साइन आउट`,
    unspaced: "ログアウト|サインアウト|退出|登出|注销|로그아웃|ออกจากระบบ|⏻|🚪",
    ambiguous: "exit|quit|leave|disconnect|salir|quitter|beenden",
    icons: "power off|power settings new|exit to app|box arrow right|right from bracket",
  },
  delete: {
    words: `delete|del|remove|erase|destroy|discard|purge|wipe|revoke|deactivate|terminate|unsubscribe|uninstall
      |(move to|empty) (the )?(trash|bin)|action trash|close (my )?account|cancel (my |the )?(order|subscription|account|booking|plan)
      |l[öo]e?schen|entfernen|verwerfen|k[üu]ndigen|supprimer|effacer|retirer|r[ée]silier|eliminar|borrar|quitar|suprimir
      |excluir|apagar|remover|elimina|rimuovi|cancella|verwijder(en)?|wissen|radera|ta bort|slett?|fjern|poista|usu[ńn]
      |smazat|odstranit|t[öo]rl[ée]s|[șs]terge|sil|kaldır|удалить|видалити|διαγραφή|xóa|xoá|hapus|حذف|احذف|إزالة|מחק|מחיקה|הסר
      |हटाएं|हटाएँ|मिटाएं`,
    unspaced: "削除|消去|删除|刪除|移除|삭제|제거|ลบ|🗑",
    ambiguous: "trash|archive|clear all|shred",
    icons: "trash|trashcan|bin|danger|destructive",
  },
  pay: {
    words: `pay|buy|(place|confirm|submit|complete) (my |the |your )?(order|purchase|payment)|kaufen|bezahlen|bestellen
      |payer|acheter|commander|pagar|comprar|paga|acquista|betalen|kopen|betala|köp|betal|maksa|zapłać|kup|zaplatit|koupit
      |öde|satın al|оплатить|купить|сплатити|купити|thanh toán|bayar|beli|ادفع|شراء|שלם|भुगतान करें|खरीदें`,
    unspaced: "購入|支払|支付|付款|购买|購買|결제|구매|ชำระเงิน",
    ambiguous: "purchase|order|check ?out|donate|transfer|refund|subscribe",
    icons: "credit card",
  },
  send: {
    words: `(re)?send|(ab|ver)?senden|abschicken|envoyer|enviar|invia|verzenden|versturen|skicka|lähetä|wyślij|odeslat
      |k[üu]ld[ée]s|trimite|gönder|отправить|надіслати|αποστολή|gửi|kirim|إرسال|أرسل|שלח|भेजें`,
    unspaced: "送信|发送|發送|傳送|전송|보내기",
    ambiguous: "publish|post|reply|invite",
    icons: "paper plane|paper airplane",
  },
};

const whole = (patterns: string): string => `(?:^| )(?:${patterns.replace(/\s*\n\s*/g, "")})(?= |$)`;

const PATTERNS = Object.entries(VOCABULARY).map(([risk, { words, unspaced, ambiguous, icons }]) => {
  const sure = `${whole(words)}|${unspaced}`;
  return {
    risk: risk as Risk,
    sure: new RegExp(sure, "u"),
    button: new RegExp(`${sure}|${whole(ambiguous)}`, "u"),
    markup: new RegExp(`${sure}|${whole(icons)}`, "u"),
  };
});

/** `deleteUser`, `delete_user` and `/user/delete` all hold the word "delete". `undeleted` does not. */
const wordsOf = (text: string): string =>
  text
    .normalize()
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{So}]+/gu, " ");

function riskIn(text: string, kind: "sure" | "button" | "markup"): Risk | undefined {
  const words = wordsOf(text);
  return PATTERNS.find((patterns) => patterns[kind].test(words))?.risk;
}

/** "Del" in a name is Spanish or Italian far more often than it is short for "delete". */
export const riskOfName = (name: string, isLink: boolean): Risk | undefined =>
  riskIn(name.replace(/\S+ del\b/gi, ""), isLink ? "sure" : "button");

/** Ids, classes, handlers and the names of icons. */
export const riskOfMarkup = (markup: string): Risk | undefined => riskIn(markup, "markup");

const STATIC_FILE =
  /\.(m?js|css|map|wasm|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|[jt]sx?|vue|svelte)$/i;
/** These hold what someone searches for, or another page's address, and not what to do. */
const QUOTING_PARAMETER = /^(q|s|query|search|term|text|keywords?|filter|sort|fields?|next|redirect\w*|return\w*)$/i;
/** Drupal and ThinkPHP put the route in one of those, as in `?q=user/logout`. */
const ROUTE_PARAMETER = /^[qs]=\/?[\w-]+(\/[\w-]+)+$/;
const ACTION_PARAMETER = /^(action|op|do|cmd)$/i;
/** Addresses that delete and end like a static file: an upload by its name, and a record's action that answers with script. */
const DISGUISED_REMOVAL =
  /\/(delete|remove|destroy)\/[^/]+\.(png|jpe?g|gif|webp|avif|mp[34]|webm)$|\/\d+\/(delete|remove|destroy)\.js$/i;
/** The names of server scripts often run their words together, as `deleteuser.php` does. */
const RUN_TOGETHER = /\/(delete|remove)(?!d\.)[a-z]+\.(php|aspx?|ashx|jsp|cfm|cgi|do|action)$/i;

export const isStaticFile = (url: string): boolean => STATIC_FILE.test(URL.parse(url)?.pathname ?? "");

export function riskOfAddress(address: string): Risk | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  if (DISGUISED_REMOVAL.test(url.pathname) || RUN_TOGETHER.test(url.pathname)) return "delete";
  // A static file may be named after what it shows or does, as `delete.svg` is.
  const isStatic = isStaticFile(address);
  const parameters = [...url.searchParams].filter(([name, value]) =>
    isStatic ? ACTION_PARAMETER.test(name) : !QUOTING_PARAMETER.test(name) || ROUTE_PARAMETER.test(`${name}=${value}`),
  );
  const path = isStatic ? "" : percentDecoded(url.pathname);
  // The short runs of letters in an id or a hash spell a word now and then.
  return riskIn([path, ...parameters.flat()].join(" ").replace(/(?=[a-z]*\d+[a-z]+\d)[a-z\d]{12,}/gi, ""), "sure");
}

const LONGEST_QUESTION = 80;

/** What "Yes" may do in a dialog with this label and description. */
export const riskOfQuestion = (label: string, description = ""): Risk | undefined =>
  riskOfName(`${label} ${description}`.slice(0, LONGEST_QUESTION), false);
