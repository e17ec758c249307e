const { apply } = Reflect;

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Wraps a built-in method in a proxy, which keeps its name, length and native source text. */
export function intercept(
  owner: object | undefined,
  name: string,
  wrap: (call: (args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const methods = owner as Record<string, Method> | undefined;
  const original = methods?.[name];
  if (!methods || typeof original !== "function") return;
  methods[name] = new Proxy(original, {
    apply: (target, self, args) => wrap((changed) => apply(target, self, changed), args, self),
  });
}

/** Notes each call, and changes nothing. */
export function notice(owner: object | undefined, name: string, note: (self: unknown, args: unknown[]) => void): void {
  intercept(owner, name, (call, args, self) => {
    note(self, args);
    return call(args);
  });
}
