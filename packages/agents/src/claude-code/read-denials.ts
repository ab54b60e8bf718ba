import { dig, gitignoreMatcher, groupBy, isWithin, type JsonObject, relative, stringsIn } from '@claude-lint/core';

export interface DenialBases {
  launchFolder: string;
  home: string | undefined;
  /** What a pattern with one leading slash starts from. */
  anchor: string;
}

function patternOf(rule: string, { launchFolder, home, anchor }: DenialBases) {
  const written = rule === 'Read' ? '*' : /^Read\((.+)\)$/s.exec(rule)?.[1];
  if (written === undefined) return [];
  if (written === '*') return { base: '/', pattern: '*' };
  if (written.startsWith('//')) return { base: '/', pattern: written.slice(1) };
  if (written.startsWith('~/')) return home ? { base: home, pattern: written.slice(1) } : [];
  if (written.startsWith('/')) return { base: anchor, pattern: written };
  return { base: launchFolder, pattern: written.replace(/^\.\//, '') };
}

/** Tests for whether one settings file's `permissions.deny` forbids reading a path. The patterns are in gitignore syntax. */
export function denialMatchers(settings: JsonObject, bases: DenialBases): ((path: string) => boolean)[] {
  const patterns = stringsIn(dig(settings, 'permissions', 'deny')).flatMap((rule) => patternOf(rule, bases));
  return [...groupBy(patterns, ({ base }) => base)].map(([base, group]) => {
    const matcher = gitignoreMatcher(
      group.map(({ pattern }) => pattern.replace(/\/\*\*$/, '')),
      { ignorecase: true },
    );
    return (path: string) => path !== base && isWithin(base, path) && matcher.ignores(relative(base, path));
  });
}
