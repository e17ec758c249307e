import browser from "webextension-polyfill";

/**
 * Evaluates in the inspected page's own world, with the console's `$0`, `inspect` and `getEventListeners`. The page can
 * make the result anything, so callers check it. Functions sent as text must refer to nothing outside themselves.
 * The result must not be an array, which cannot be told from a failure.
 */
export async function evaluate(expression: string): Promise<unknown> {
  const reply: unknown = await browser.devtools.inspectedWindow.eval(expression);
  // The reply is the pair [value, failure]; Chrome gives the value alone when nothing failed.
  const [value, failure] = Array.isArray(reply) ? reply : [reply];
  if (failure) throw new Error(`The page could not be read: ${failure.value ?? failure.description}`);
  return value;
}
