/** Node's own modules, by a name that no bundler follows. */

export const isNode =
  typeof process === "object" && process.versions?.node !== undefined && typeof Worker === "undefined";

export function builtin<T>(name: string): Promise<T> {
  const specifier = `node:${name}`;
  return import(/* webpackIgnore: true */ /* @vite-ignore */ specifier);
}
