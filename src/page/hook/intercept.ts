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

const interceptAccessor =
  (kind: "get" | "set") =>
  <Self>(owner: Self | undefined, name: string, around: Around<Self>): void => {
    const accessors = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!accessors) return;
    intercept(accessors as Self, kind, around);
    Object.defineProperty(owner, name, accessors);
  };

/** The same for a built-in property. */
export const interceptGetter = interceptAccessor("get");
export const interceptSetter = interceptAccessor("set");

/** The same for a global constructor. */
export function interceptConstructor(
  name: string,
  around: (construct: (changed?: unknown[]) => object, args: unknown[]) => object,
): void {
  const original = Reflect.get(globalThis, name);
  if (typeof original !== "function") return;
  const wrapped = new Proxy(original, {
    construct: (target, args, subclass) =>
      around((changed = args) => Reflect.construct(target, changed, subclass), args),
  });
  original.prototype.constructor = wrapped;
  Reflect.set(globalThis, name, wrapped);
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
