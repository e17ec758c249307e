/** The functions that handle an element's events. Frameworks listen on a root, and keep the real handlers elsewhere. */

interface JQuery {
  _data?(node: Node, name: "events"): Record<string, { handler: unknown; selector?: string }[] | undefined> | undefined;
}

/** The props of React and the delegated events of Svelte. */
export function frameworkHandlers(node: Node, type: string): unknown[] {
  return Reflect.ownKeys(node).flatMap((key) => {
    if (typeof key === "symbol") return key.description === "events" ? (Reflect.get(node, key)?.[type] ?? []) : [];
    if (!key.startsWith("__reactProps$")) return [];
    const props = Object.entries(Reflect.get(node, key) ?? {});
    return props.filter(([name]) => name.toLowerCase() === `on${type}`).map(([, handler]) => handler);
  });
}

function matchesSafely(node: Node, selector: string): boolean {
  // jQuery has selectors of its own, which the browser refuses.
  return node instanceof Element && CSS.supports(`selector(:is(${selector}))`) && node.matches(`:is(${selector})`);
}

/** Those bound to the node, and those that its `ancestors` delegate to it. */
export function jQueryHandlers(node: Node, ancestors: Node[], type: string): unknown[] {
  const jQuery: JQuery | undefined = Reflect.get(window, "jQuery");
  return [node, ...ancestors].flatMap((holder) =>
    (jQuery?._data?.(holder, "events")?.[type] ?? [])
      .filter(({ selector }) => (holder === node ? !selector : selector && matchesSafely(node, selector)))
      .map(({ handler }) => handler),
  );
}
