/** Wraps built-ins in the page's own world, for the observer's hook and for the guards. */
const { apply } = Reflect;

type Around<Self> = (proceed: (changed?: unknown[]) => unknown, args: unknown[], self: Self) => unknown;

/** Puts `around` in front of a built-in method, if the browser has it. A proxy keeps its name, length and native look. */
export function intercept<Self>(owner: Self | undefined, name: string, around: Around<Self>): void {
  const methods = owner as Record<string, unknown> | undefined;
  const original = methods?.[name];
  if (!methods || typeof original !== "function") return;
  methods[name] = new Proxy(original, {
    apply: (target, self, args) => around((changed = args) => apply(target, self, changed), args, self),
  });
}

/** The same for the setter of a built-in property. */
export function interceptSetter<Self>(owner: Self, name: string, around: Around<Self>): void {
  const accessors = Object.getOwnPropertyDescriptor(owner, name);
  if (!accessors) return;
  intercept(accessors as Self, "set", around);
  Object.defineProperty(owner, name, accessors);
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
