/** Reads what development builds of React, Vue and Svelte leave on elements. It runs in the page's own world. */
import type { Creator } from "./component-source.ts";

interface ReactType {
  displayName?: string;
  name?: string;
  /** Inside `forwardRef`. */
  render?: ReactType;
}

interface Fiber {
  type?: ReactType;
  /** Of a server component. */
  name?: string;
  _debugOwner?: Fiber | null;
  /** Up to React 18. */
  _debugSource?: { fileName: string; lineNumber: number } | null;
  /** From React 19: captured where the element was created. */
  _debugStack?: Error | null;
}

/** What development builds leave on the elements that they render. */
interface Rendered extends Element {
  __svelte_meta?: { loc?: { file: string; line?: number } };
  __vueParentComponent?: { type: { name?: string; __name?: string; __file?: string } };
}

/** The nearest first. It is sent to the page's own world as text, so it refers to nothing outside itself. */
export function creatorsInPage(target: string | Element): Creator[] {
  const MOST_OWNERS = 12;
  const [path, start] = typeof target === "string" ? [target.split(" >>> ")] : [[], target];
  let found: Rendered | null | undefined = start;
  for (const depth of path.keys()) {
    const root: ParentNode | null | undefined =
      depth === 0 ? document : (found?.shadowRoot ?? (found as HTMLIFrameElement | null)?.contentDocument);
    found = root?.querySelector(path[depth] as string);
  }
  const stem = (file?: string): string | undefined => file?.match(/([^/\\]+)\.\w+$/)?.[1];
  // A form's field may be named "parentElement", and would then be taken for it.
  const parentOf = (element: Element): Rendered | null => Reflect.get(Node.prototype, "parentElement", element);
  for (let element: Rendered | null | undefined = found; element; element = parentOf(element)) {
    const svelte = element.__svelte_meta?.loc;
    if (svelte) return [{ component: stem(svelte.file), file: svelte.file + (svelte.line ? `:${svelte.line}` : "") }];
    const vue = element.__vueParentComponent?.type;
    if (vue) return [{ component: vue.name ?? vue.__name ?? stem(vue.__file), file: vue.__file }];
    const creators: Creator[] = [];
    let fiber: Fiber | undefined = Object.entries(element).find(([key]) => key.startsWith("__reactFiber$"))?.[1];
    for (; fiber?._debugOwner && creators.length < MOST_OWNERS; fiber = fiber._debugOwner) {
      const { type, name } = fiber._debugOwner;
      const place = fiber._debugSource;
      // Under the message, the first frame is React's own and the second its caller.
      const caller = fiber._debugStack?.stack?.split("\n")[2] ?? "";
      const [, url, line, column] = /([\w-]+:\/\/.*):(\d+):(\d+)\)?$/.exec(caller) ?? [];
      creators.push({
        component: type?.displayName || type?.name || type?.render?.name || name,
        file: place ? `${place.fileName}:${place.lineNumber}` : undefined,
        frame: url ? { url, line: Number(line), column: Number(column) } : undefined,
      });
    }
    if (creators.length > 0) return creators;
  }
  return [];
}
