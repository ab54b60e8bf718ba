// ESLint takes for granted that a rule is synchronous and throws only errors. A team's rule may do otherwise.
import { inspect } from 'node:util';
import { collapseSpace } from '@claude-lint/core';
import type { Plugin, Plugins } from './plugins.ts';

/** ESLint rewrites the message of what passes through it, so the reason is kept apart. */
export class RuleFault extends Error {
  constructor(
    readonly id: string,
    readonly reason: string,
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

function describeThrown(thrown: unknown): string {
  const { message, stack = '' } = Object(thrown) as Partial<Error>;
  if (typeof message !== 'string') return `It threw ${collapseSpace(inspect(thrown))}.`;
  const place = /\n {4}(at .+)/.exec(stack)?.[1];
  return collapseSpace(place ? `${message} (${place})` : message);
}

function callGuarded<Result>(id: string, name: string, call: () => Result): Result {
  let result: Result;
  try {
    result = call();
  } catch (cause) {
    throw new RuleFault(id, describeThrown(cause), { cause });
  }
  if (typeof (result as Partial<PromiseLike<unknown>> | undefined)?.then !== 'function') return result;
  // The run ends here, so a later rejection has nothing to add.
  Promise.resolve(result).catch(() => {});
  throw new RuleFault(id, `Its ${name} returned a promise. A rule must be synchronous.`);
}

type Listeners = Record<string, ((...args: unknown[]) => unknown) | undefined>;

function guardRule(id: string, rule: Plugin['rules'][string]): Plugin['rules'][string] {
  return {
    meta: rule.meta,
    create(context) {
      const listeners = callGuarded(id, 'create function', () => rule.create(context)) as Listeners | undefined;
      if (!listeners) throw new RuleFault(id, 'Its create function must return an object of listeners.');
      const guarded = Object.entries(listeners).map(([selector, listener]) => {
        const listen = (...args: unknown[]) => callGuarded(id, `listener "${selector}"`, () => listener?.(...args));
        return [selector, listen] as const;
      });
      return Object.fromEntries(guarded);
    },
  };
}

/** The same plugins, with rules that fail by throwing a `RuleFault`. */
export function guardPlugins(plugins: Plugins): Plugins {
  return Object.fromEntries(
    Object.entries(plugins).map(([prefix, { rules }]) => {
      const guarded = Object.entries(rules).map(
        ([name, rule]) => [name, guardRule(`${prefix}/${name}`, rule)] as const,
      );
      return [prefix, { rules: Object.fromEntries(guarded) }];
    }),
  );
}
