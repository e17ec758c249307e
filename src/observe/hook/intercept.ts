/** Wraps built-ins in the page's own world, for the observer's hook and for the guards. */
const { apply } = Reflect;

/** Puts `around` in front of a built-in method, if the browser has it. A proxy keeps its name, length and native look. */
export function intercept<Self>(
  owner: Self | undefined,
  name: string,
  around: (proceed: (changed?: unknown[]) => unknown, args: unknown[], self: Self) => unknown,
): void {
  const methods = owner as Record<string, unknown> | undefined;
  const original = methods?.[name];
  if (!methods || typeof original !== "function") return;
  methods[name] = new Proxy(original, {
    apply: (target, self, args) => around((changed = args) => apply(target, self, changed), args, self),
  });
}

/** Notes each call, and changes nothing. */
export function notice<Self>(owner: Self | undefined, name: string, note: (self: Self, args: unknown[]) => void): void {
  intercept(owner, name, (proceed, args, self) => {
    note(self, args);
    return proceed();
  });
}

/** For interfaces that only some browsers, or only secure contexts, have. */
export const prototypeOf = (name: string): object | undefined => Reflect.get(globalThis, name)?.prototype;
