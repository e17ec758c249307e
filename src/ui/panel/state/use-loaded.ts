import { useEffect, useRef, useState } from "preact/hooks";
import { showProblem } from "./messages.ts";

/** What `load` gives for `key`, once it has. A new `version` loads it again, and the old value stays meanwhile. */
export function useLoaded<T>(key: string, load: () => Promise<T>, version?: unknown): { value: T } | undefined {
  const [loaded, setLoaded] = useState<{ key: string; value: T }>();
  const latest = useRef(load);
  latest.current = load;
  useEffect(() => {
    let wanted = true;
    latest.current().then((value) => wanted && setLoaded({ key, value }), showProblem);
    return () => {
      wanted = false;
    };
  }, [key, version]);
  return loaded?.key === key ? loaded : undefined;
}
