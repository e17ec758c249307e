/** Tells a page that is there to log in from one that only has a form on it. */

import { isInFront, topModal } from "../../core/trace/layers.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isControl, takesText } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import { allNodes, closest, isRendered } from "../../core/trace/tree.ts";

/** A login page has little on it besides its form: a few buttons, and some small print. */
const MOST_FIELDS = 3;
const MOST_CONTROLS = 12;
/** One logs in, and one shows the password. */
const MOST_LOOSE_BUTTONS = 2;
const MOST_TEXT = 1_500;
/** An e-mail field is also how a home page offers its newsletter. */
const MOST_TEXT_BESIDE_EMAIL = 500;

const ASIDES = new Set(["search", "searchbox", "contentinfo", "complementary"]);

/** Whole words, so that `/authors` and `/catalogin` are none. */
const LOGIN_WORD = /(?<![a-z])(log[-_]?[io]n|sign[-_]?[io]n|o?auth(n|enticate|orize)?|sso)(?![a-z])/i;

export const isLoginAddress = (url: string): boolean =>
  LOGIN_WORD.test((url.split("?")[0] ?? "").replace(/[a-z](?=[A-Z])/g, "$&-"));

const completes = ({ field }: NodeFacts, token: RegExp): boolean => token.test(field?.autocomplete ?? "");

interface Form {
  /** The text fields, without those of a search, a sidebar or a footer. */
  fields: NodeFacts[];
  /** The page, or the dialog in front of it, has little else. */
  isAlone: boolean;
  controls: NodeFacts[];
}

function formOf(state: State): Form {
  const shown = allNodes(state).filter(
    (node) => (isControl(node) || takesText(node)) && isRendered(state, node.id) && isInFront(state, node.id),
  );
  const controls = shown.filter(({ role }) => role !== "link");
  const isAside = ({ id }: NodeFacts): boolean => closest(state, id, ({ role }) => ASIDES.has(role)) !== undefined;
  const fields = controls.filter((node) => takesText(node) && !isAside(node));
  const isShort = topModal(state) !== undefined || state.page.textLength <= MOST_TEXT;
  const isAlone = isShort && fields.length <= MOST_FIELDS && controls.length <= MOST_CONTROLS;
  return { fields, isAlone, controls: shown };
}

/** The first step of a login that asks for the password later. */
function asksOnlyForAddress([only, second]: readonly NodeFacts[], { page }: State): boolean {
  const isAddress = only && (/^(email|tel)$/.test(only.field?.type ?? "") || completes(only, /email|tel/));
  return isAddress === true && !second && page.textLength <= MOST_TEXT_BESIDE_EMAIL;
}

/** A form that asks for several passwords changes one. */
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
  const { fields, isAlone, controls } = formOf(state);
  const count = (wanted: string): number => controls.filter(({ role }) => role === wanted).length;
  // Without a form to submit, only the lack of anything else to do tells a login from an account's page.
  const isOneTask = controls.some(({ submits }) => submits) || count("button") <= MOST_LOOSE_BUTTONS;
  if (!isAlone || !isOneTask || controls.some(({ risk }) => risk === "log-out")) return false;
  // Inside an application, a form that invites someone by e-mail has navigation round it.
  return asksWhoYouAre(fields) || (count("link") === 0 && asksOnlyForAddress(fields, state));
}

/** For a page that the browser was sent to in place of `asked`, where weaker signs will do. */
export function isLoginRedirect(state: State, asked: string): boolean {
  const { fields, isAlone } = formOf(state);
  const { url } = state.page;
  // As in `?next=/orders`.
  const leadsBack = [...new URL(url).searchParams.values()].some(
    (value) => value.includes("/") && URL.parse(value, asked)?.pathname === new URL(asked).pathname,
  );
  return (
    asksWhoYouAre(fields) ||
    (isAlone && (isLoginAddress(url) || (leadsBack && fields.length > 0) || asksOnlyForAddress(fields, state)))
  );
}
