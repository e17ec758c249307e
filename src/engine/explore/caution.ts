/** Controls that the explorer leaves alone. No structure tells what a button will do, so this goes by its words. */

import type { Settings } from "../../core/settings/settings.ts";
import { type Action, isActivation, isTyping, keyOf, probeOf } from "../../core/trace/action.ts";
import { activeItem } from "../../core/trace/composite.ts";
import { topModal } from "../../core/trace/layers.ts";
import { labelOf, locate } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { closest, subtree } from "../../core/trace/tree.ts";

const LOG_OUT =
  /\b(log|sign)[\s_-]?(me[\s_-])?(out|off)|abmelden|ausloggen|d[ée]connexion|d[ée]connecter|cerrar sesi[óo]n|terminar sess[ãa]o|\b(sair|esci)\b|uitloggen|afmelden|logga ut|log+ u[dt]|wyloguj|odhl[áa]sit|çıkış|выйти|выход|вийти|ログアウト|サインアウト|退出|登出|注销|로그아웃|تسجيل الخروج|התנתק/i;

const DESTRUCTIVE =
  /\b(delet|remov|eras|destroy|discard|purg|wipe|revok|deactivat|terminat|unsubscrib|pay\b|buy\b|purchas|order\b|check\s?out|donat|transfer|send|publish|post\b|reply|invit|l[öo]schen|entfernen|kaufen|bezahlen|bestellen|senden|supprim|effac|payer|achet|envoy|elimin|borrar|pagar|compra|envia|excluir|invia|verwijder|betal|verzend)|удал|оплат|отправ|削除|購入|送信|删除|支付|发送|삭제|결제|전송/i;

const wordsOfControl = (node: NodeFacts): string =>
  `${labelOf(node)} ${node.href && URL.canParse(node.href) ? new URL(node.href).pathname : ""}`;

export const mayLogOut = (words: string): boolean => LOG_OUT.test(words);

/** Why the control must not be activated, if it must not. */
export function reasonToSpare(node: NodeFacts, settings: Settings): string | undefined {
  if (node.fencedOut) return "outside the scope";
  if (mayLogOut(wordsOfControl(node))) return "it may log out";
  // While writes are held back, nothing can come of it.
  const mayWrite = settings.allowWrites && !settings.allowDestructive;
  return mayWrite && DESTRUCTIVE.test(wordsOfControl(node)) ? "it may delete, pay or send" : undefined;
}

export const mayType = ({ fromHere, allowTyping }: Settings): boolean => !fromHere || allowTyping;

/** Whether the explorer may take this action of its own accord. */
export function isAllowed(action: Action, state: State, settings: Settings): boolean {
  if (isTyping(action) && !mayType(settings)) return false;
  const click = probeOf(action, "click");
  const node = click
    ? locate(state, click.target)
    : isActivation(action)
      ? activeItem(state, state.focus?.node)
      : undefined;
  if (!node) return true;
  // Enter in a field presses its form's first submit button.
  const form =
    node.field && keyOf(action) === "Enter" ? closest(state, node.id, ({ tag }) => tag === "form") : undefined;
  const submit = form && subtree(state, form.id).find(({ submits }) => submits);
  const dialog = topModal(state);
  // "Yes" takes its meaning from the question.
  const question =
    dialog && node.role === "button"
      ? { ...node, name: `${labelOf(dialog.facts)} ${dialog.facts.description ?? ""}`.slice(0, 80) }
      : undefined;
  return [node, submit, question].every((each) => !each || reasonToSpare(each, settings) === undefined);
}
