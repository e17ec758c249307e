/** Keeps hold of custom elements' `ElementInternals`, to tell the observer what they expose. Runs in the main world. */
import { INTERNALS_ANSWER, INTERNALS_ASK, INTERNALS_SET } from "./channel.ts";
import { intercept, interceptSetter, prototypeOf } from "./intercept.ts";

const isSemantic = (name: string): boolean => /^(role$|aria[A-Z])/.test(name);

export function followInternals(tell: (target: EventTarget, type: string, detail?: string) => unknown): void {
  const prototype = prototypeOf("ElementInternals");
  if (!prototype) return;
  const { stringify } = JSON;
  const Pointer = FocusEvent;
  const { addEventListener, dispatchEvent } = EventTarget.prototype;
  const names = Object.keys(prototype).filter(isSemantic);
  const owners = new WeakMap<object, Element>();

  function adopt(element: Element, internals: object): void {
    if (owners.has(internals)) return;
    owners.set(internals, element);
    addEventListener.call(element, INTERNALS_ASK, (event) => {
      if (event.composedPath()[0] !== element) return;
      const relation = (event as CustomEvent<string | null>).detail;
      if (relation) {
        for (const relatedTarget of [Reflect.get(internals, relation) ?? []].flat())
          dispatchEvent.call(element, new Pointer(INTERNALS_ANSWER, { relatedTarget }));
        return;
      }
      const stated: Record<string, string> = Object.create(null);
      for (const name of names) {
        const value = Reflect.get(internals, name);
        if (typeof value === "string") stated[name] = value;
      }
      tell(element, INTERNALS_ANSWER, stringify(stated));
    });
  }

  intercept(HTMLElement.prototype, "attachInternals", (proceed, _, element) => {
    const internals = proceed() as object;
    adopt(element, internals);
    tell(element, INTERNALS_SET);
    return internals;
  });

  for (const name of names) {
    interceptSetter(prototype, name, (proceed, _, internals) => {
      const [owner, before] = [owners.get(internals), Reflect.get(internals, name)];
      proceed();
      if (owner && Reflect.get(internals, name) !== before) tell(owner, INTERNALS_SET);
    });
  }

  // An element that is older than the hook can be followed only if it keeps its internals in a property.
  const adoptOlder = (event: Event): void => {
    const [element] = event.composedPath();
    if (!(element instanceof Element)) return;
    for (const key of Reflect.ownKeys(element)) {
      const value = Object.getOwnPropertyDescriptor(element, key)?.value;
      if (value instanceof ElementInternals) adopt(element, value);
    }
  };
  window.addEventListener(INTERNALS_ASK, adoptOlder, true);
}
