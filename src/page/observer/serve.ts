/** Answers the worker's calls, for as long as its port is open. */

import browser, { type Runtime } from "webextension-polyfill";
import { SCANNER } from "../../core/findings/axe-scan.ts";
import {
  type Call,
  type FrameReport,
  joinReports,
  OBSERVER_PORT,
  type ObserverApi,
  type ObserverConfig,
  type Reply,
  type SecretForm,
  type Served,
} from "../../core/protocol/observer.ts";
import type { Extent } from "../../core/protocol/observer-limits.ts";
import { messageOf } from "../../core/trace/message-of.ts";
import type { NodeId, Rect } from "../../core/trace/node.ts";
import { ask } from "../hook/channel.ts";
import { aimAt } from "./aim.ts";
import { builtin, matches } from "./builtin.ts";
import { choicesOf } from "./choices.ts";
import { serveConditions } from "./conditions/serve-conditions.ts";
import { hideDevOverlays } from "./dev-overlays.ts";
import { framePath } from "./facts.ts";
import { TYPED_FIELDS, textsInFields } from "./fields.ts";
import { deepActiveElement } from "./flat-tree.ts";
import { areaOf, overlap, rectOf, viewportRect } from "./geometry.ts";
import { giveFocus, restFocusOn } from "./give-focus.ts";
import { idle } from "./idle.ts";
import { looksIn } from "./look.ts";
import { markupOf } from "./markup.ts";
import { masksOf } from "./masks.ts";
import { within } from "./mirror.ts";
import { Observer } from "./observer.ts";
import { chosenIn, outlineOf } from "./outline.ts";
import { followPerson } from "./person.ts";
import { privateTextsOf } from "./private-texts.ts";
import { findSelfUpdating, readLoadState, settleStartUp } from "./readiness.ts";
import { scopeOfFrame } from "./scope.ts";
import { elementAt, lastSelectorOf, selectorOf } from "./selector.ts";
import { finishScrolling, linger, settle, standStill } from "./settle.ts";
import { listenTo } from "./sound.ts";
import { Stillness } from "./stillness.ts";
import { cardLookOf, surroundingsOf } from "./surroundings.ts";

const SELF_UPDATING_REGIONS = 200;

function checkSelectors({ include, exclude, redact }: ObserverConfig): void {
  for (const selector of [...include, ...exclude, ...redact]) document.createDocumentFragment().querySelector(selector);
}

function reportOf(observer: Observer, reach: Extent): FrameReport {
  const observation = observer.observe(reach);
  const { framesChanged } = observer.events;
  observer.events.framesChanged = false;
  return { observation, framesChanged, cut: observer.mirror.cut };
}

function apiOver(port: Runtime.Port, signal: AbortSignal): Served<ObserverApi> {
  let observer: Observer;
  let config: ObserverConfig;
  let isOvertaken: ObserverApi["isOvertaken"] | undefined;
  const stillness = new Stillness(signal);
  const elementOf = (node: NodeId | undefined): Element | undefined =>
    node === undefined ? undefined : observer.model.entryAt(node)?.element;
  const begin = (): void => {
    ask("begin");
    observer.journal.begin();
  };
  const noteSelfUpdating = (): void => {
    for (const element of config.selfUpdating.flatMap((each) => elementAt(each) ?? []))
      observer.mutations.selfUpdating.add(element);
  };
  return {
    ...serveConditions(() => observer, signal),
    start(given) {
      config = given;
      checkSelectors(config);
      observer = new Observer(config, signal, (secret) => port.postMessage({ secret } satisfies SecretForm));
      for (const field of config.inUse ? document.querySelectorAll<HTMLInputElement>(TYPED_FIELDS) : []) {
        if (!matches(field, ":placeholder-shown,[readonly]")) observer.privacy.typed(field);
      }
      if (!config.byPerson) {
        // The browser's own menu would take the keys.
        window.addEventListener("contextmenu", (event) => event.preventDefault(), { capture: true, signal });
        hideDevOverlays(signal);
      }
      return true;
    },
    path: () => framePath(window),
    scopeOfFrame: (path) => scopeOfFrame(path, config, observer.privacy),
    async loadState(question) {
      noteSelfUpdating();
      observer.enterShadows();
      const state = await readLoadState(question, observer.activity);
      noteSelfUpdating();
      await listenTo(observer.events.media);
      const failures = state.failures.map((each) => ({ ...each, url: each.url && observer.privacy.clean(each.url) }));
      return { ...state, failures };
    },
    settleFrame: () => settleStartUp(observer.activity, { neverRests: true }),
    async learn() {
      const { selfUpdating } = observer.mutations;
      selfUpdating.clear();
      const found = (await findSelfUpdating())?.slice(0, SELF_UPDATING_REGIONS);
      for (const element of found ?? []) selfUpdating.add(element);
      return found?.map(selectorOf);
    },
    glance(begunAt) {
      // A person's steps are reported only after the keyframe, which is the first glance.
      if (config.byPerson)
        isOvertaken ??= followPerson(
          observer,
          (reach) => reportOf(observer, reach),
          (step) => port.postMessage(step),
          { signal, isPictured: config.pictured === true },
        );
      return begunAt !== undefined && isOvertaken?.(begunAt) ? undefined : reportOf(observer, "near");
    },
    isOvertaken: (begunAt) => isOvertaken?.(begunAt) === true,
    async observe(pace) {
      await settle(pace, observer.activity, observer.observedAt);
      const known = observer.shadowsEntered;
      const first = reportOf(observer, pace.reach);
      if (observer.shadowsEntered === known) return first;
      // What goes on inside a shadow root cannot be waited for until its host has been seen.
      await settle(pace, observer.activity, observer.observedAt);
      return joinReports(first, reportOf(observer, pace.reach));
    },
    async linger(patience) {
      const isOver = await linger(patience, observer.activity);
      return { ...reportOf(observer, "page"), idle: isOver };
    },
    finishScrolling: () => finishScrolling(observer.activity),
    takeKeys() {
      if (!document.hasFocus()) window.focus();
    },
    idle: (ms, hurry) => idle(observer, ms, hurry),
    focus(node, scroll) {
      begin();
      const element = (elementOf(node) ?? deepActiveElement()) as HTMLElement | null;
      if (!element) return;
      if (node === undefined) builtin(element, "blur").call(element);
      else giveFocus(element, true);
      if (scroll) element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    },
    restFocus(node) {
      begin();
      const element = elementOf(node) as HTMLElement | undefined;
      if (element) restFocusOn(element);
    },
    async aim(node, aim) {
      const entry = observer.model.entryAt(node);
      if (entry) await standStill(entry.element);
      return entry?.element.isConnected ? aimAt(entry, aim, observer.model) : undefined;
    },
    async holdStill(node) {
      const element = elementOf(node);
      if (!element) return undefined;
      await standStill(element);
      element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      const surroundings = surroundingsOf(element);
      return { ...surroundings, wasMoving: stillness.holdRound(element, surroundings.near, observer) };
    },
    letMove: () => stillness.release(),
    cardLook(node) {
      const element = elementOf(node);
      return element && cardLookOf(element);
    },
    rect(node) {
      const element = elementOf(node);
      return element?.isConnected ? rectOf(element) : undefined;
    },
    looks(node) {
      const entry = observer.model.entryAt(node);
      return entry && looksIn(entry);
    },
    rectsInView: (nodes) =>
      nodes.flatMap((node): [NodeId, Rect][] => {
        const element = elementOf(node);
        const shown = element && overlap(rectOf(element), viewportRect());
        return shown && areaOf(shown) > 1 ? [[node, shown]] : [];
      }),
    markup(which) {
      const element = typeof which === "string" ? elementAt(which) : elementOf(which);
      return element ? markupOf(element, observer.privacy) : undefined;
    },
    selector(node) {
      const entry = observer.model.entryAt(node);
      return entry && lastSelectorOf(entry);
    },
    screenText() {
      const { mirror, privacy } = observer;
      return privacy.clean((mirror.root ? [...within(mirror.root)] : []).map(({ text }) => text).join(" "));
    },
    choices: (node) => choicesOf(elementOf(node), observer),
    masks: (secrets) => masksOf(observer, secrets),
    expectSecret: (text) => observer.secretFields.expect(text),
    textsInFields,
    privateTexts: () => privateTextsOf(observer.privacy),
    chosen: (node) => chosenIn(elementOf(node), observer),
    outline: () => outlineOf(observer),
    axe: (request) => Reflect.get(globalThis, SCANNER)?.(observer, request),
  };
}

const RUNNING = Symbol.for("tabwitness.observer");

/** Injecting it again while it runs does nothing. When the port closes, nothing of it is left listening. */
export function serveObserver(): void {
  if (Reflect.get(globalThis, RUNNING)) return;
  Reflect.set(globalThis, RUNNING, true);
  const port = browser.runtime.connect({ name: OBSERVER_PORT });
  const closed = new AbortController();
  const api = apiOver(port, closed.signal);
  const close = (): void => {
    Reflect.set(globalThis, RUNNING, false);
    closed.abort();
  };
  port.onDisconnect.addListener(close);
  // A page that comes back from the back/forward cache gets a new observer.
  window.addEventListener(
    "pagehide",
    () => {
      port.disconnect();
      close();
    },
    { signal: closed.signal },
  );
  port.onMessage.addListener(async (message) => {
    const { id, method, args } = message as Call;
    const reply: Reply = { id };
    try {
      reply.value = await Reflect.apply(
        api[method],
        api,
        args.map((argument) => argument ?? undefined),
      );
    } catch (error) {
      reply.error = messageOf(error);
    }
    if (!closed.signal.aborted) port.postMessage(reply);
  });
}
