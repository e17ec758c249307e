/** The component that rendered an element, where a development build of React, Vue or Svelte tells it. */
import { type Finding, findingSchema } from "./finding.ts";

export type Source = NonNullable<Finding["target"]["source"]>;

interface ReactType {
  displayName?: string;
  name?: string;
  /** Inside `forwardRef`. */
  render?: ReactType;
}

interface Fiber {
  _debugOwner?: { type?: ReactType; name?: string } | null;
  /** Up to React 18. */
  _debugSource?: { fileName: string; lineNumber: number } | null;
  /** From React 19: captured where the element was created. */
  _debugStack?: Error | null;
}

/** What development builds leave on the elements that they render. */
interface Rendered extends Element {
  __svelte_meta?: { loc?: { file: string } };
  __vueParentComponent?: { type: { name?: string; __name?: string; __file?: string } };
}

/** It is sent to the page's own world as text, so it refers to nothing outside itself. */
export function sourceInPage(selector: string): Source | null {
  let found: Rendered | null | undefined;
  for (const [depth, part] of selector.split(" >>> ").entries()) {
    const root = depth === 0 ? document : (found?.shadowRoot ?? (found as HTMLIFrameElement | null)?.contentDocument);
    found = root?.querySelector(part);
  }
  const stem = (file?: string): string | undefined => file?.match(/([^/\\]+)\.\w+$/)?.[1];
  for (let element: Rendered | null | undefined = found; element; element = element.parentElement) {
    const svelte = element.__svelte_meta?.loc;
    if (svelte) return { component: stem(svelte.file), file: svelte.file };
    const vue = element.__vueParentComponent?.type;
    if (vue) return { component: vue.name ?? vue.__name ?? stem(vue.__file), file: vue.__file };
    const fiber: Fiber | undefined = Object.entries(element).find(([key]) => key.startsWith("__reactFiber$"))?.[1];
    if (!fiber?._debugOwner) continue;
    const { type, name } = fiber._debugOwner;
    const place = fiber._debugSource;
    // Under the message, the first frame is React's own and the second its caller. Its line is that of compiled code.
    const caller = fiber._debugStack?.stack?.split("\n")[2]?.match(/\/\/[^/]*\/(?:\.\/)?([^?]+?)(?:\?.*)?:\d+:\d+\)?$/);
    return {
      component: type?.displayName || type?.name || type?.render?.name || name,
      file: place ? `${place.fileName}:${place.lineNumber}` : caller?.[1],
    };
  }
  return null;
}

/** The page could have answered anything. */
export function checkedSource(reply: unknown): Source | undefined {
  const source = findingSchema.shape.target.shape.source.safeParse(reply).data;
  return source?.component || source?.file ? source : undefined;
}
