/** Tells a page that is there to log in from one that only has a form on it. */

import type { NodeFacts } from "../../core/trace/node.ts";
import { isControl, takesText } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import { allNodes, closest, isRendered } from "../../core/trace/tree.ts";

/** A login page has little on it besides its form: a few buttons, and some small print. */
const MOST_FIELDS = 3;
const MOST_CONTROLS = 12;
const MOST_TEXT = 1_500;
/** An e-mail field is also how a home page offers its newsletter. */
const MOST_TEXT_BESIDE_EMAIL = 500;

/** Whole words, so that `/authors` and `/catalogin` are none. */
const LOGIN_WORD = /(?<![a-z])(log[-_]?[io]n|sign[-_]?[io]n|o?auth(n|enticate|orize)?|sso)(?![a-z])/i;

export const isLoginAddress = (url: string): boolean =>
  LOGIN_WORD.test((url.split("?")[0] ?? "").replace(/[a-z](?=[A-Z])/g, "$&-"));

const completes = ({ field }: NodeFacts, token: RegExp): boolean => token.test(field?.autocomplete ?? "");

function formOf(state: State): { fields: NodeFacts[]; isAlone: boolean } {
  const controls = allNodes(state).filter(
    (node) => node.role !== "link" && (isControl(node) || takesText(node)) && isRendered(state, node.id),
  );
  const isAside = ({ id }: NodeFacts): boolean =>
    closest(state, id, ({ role }) => ["search", "searchbox", "contentinfo", "complementary"].includes(role)) !==
    undefined;
  const fields = controls.filter((node) => takesText(node) && !isAside(node));
  const isAlone =
    fields.length <= MOST_FIELDS && controls.length <= MOST_CONTROLS && state.page.textLength <= MOST_TEXT;
  return { fields, isAlone };
}

/** A form that asks for a new password, or for several, changes one. */
function asksWhoYouAre(fields: readonly NodeFacts[]): boolean {
  const passwords = fields.filter(({ field }) => field?.type === "password");
  if (passwords.length > 1) return false;
  return (
    passwords.length === 1 ||
    fields.some(
      (node) => completes(node, /webauthn|one-time-code/) || (fields.length === 1 && completes(node, /username/)),
    )
  );
}

/** For a page that is at the address that was asked for. */
export function isLoginForm(state: State): boolean {
  const { fields, isAlone } = formOf(state);
  return isAlone && asksWhoYouAre(fields);
}

/** For a page that the browser was sent to in place of `asked`, where weaker signs will do. */
export function isLoginRedirect(state: State, asked: string): boolean {
  const { fields, isAlone } = formOf(state);
  const { url, textLength } = state.page;
  if (asksWhoYouAre(fields) || (isAlone && isLoginAddress(url))) return true;
  const [only, second] = fields;
  if (!isAlone || !only || second) return false;
  const isEmail = only.field?.type === "email" || completes(only, /email/);
  // As in `?next=/orders`.
  const { pathname } = new URL(asked);
  const leadsBack = [...new URL(url).searchParams.values()].some(
    (value) => value.includes("/") && URL.parse(value, asked)?.pathname === pathname,
  );
  return leadsBack || (isEmail && textLength <= MOST_TEXT_BESIDE_EMAIL);
}
