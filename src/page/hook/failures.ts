/** Notes what fails while the page starts up. Runs in the main world. */
import type { LoadFailure } from "../../core/protocol/load.ts";
import { intercept, notice } from "./intercept.ts";

const MOST_FAILURES = 20;

/** Returns the list, which grows for as long as `isStarting`. */
export function followFailures(isStarting: () => boolean): LoadFailure[] {
  const failures: LoadFailure[] = [];
  const note = (kind: LoadFailure["kind"], url?: string, status?: number): void => {
    if (isStarting() && failures.length < MOST_FAILURES)
      failures.push({ kind, url: url?.split(/[?#]/)[0] || undefined, status: status || undefined });
  };

  const onError = (event: Event): void => {
    if (event.target instanceof HTMLScriptElement) note("script", event.target.src);
    else if (event.target === window) note("exception");
  };
  for (const type of ["error", "unhandledrejection"]) window.addEventListener(type, onError, true);

  intercept(window, "fetch", (proceed, [input]) => {
    const result = proceed();
    if (!isStarting() || !(result instanceof Promise)) return result;
    return result.then(
      (response: Response) => {
        if (response.status >= 400) note("request", response.url, response.status);
        return response;
      },
      (error: Error | undefined) => {
        if (error?.name === "TypeError") note("request", input instanceof Request ? input.url : String(input));
        throw error;
      },
    );
  });
  notice(XMLHttpRequest.prototype, "send", (xhr) => {
    if (!isStarting()) return;
    xhr.addEventListener("error", () => note("request"));
    xhr.addEventListener("load", () => xhr.status >= 400 && note("request", xhr.responseURL, xhr.status));
  });
  return failures;
}
