import { posix, win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { basename, dirname, foldersDownTo, fromNative, isWithin, join, relative, resolve, toNative } from './paths.ts';

describe('on Windows', () => {
  test.for([
    ['C:\\', '/C:'],
    ['C:\\work\\my repo\\CLAUDE.md', '/C:/work/my repo/CLAUDE.md'],
    ['D:\\手引き\\AGENTS.md', '/D:/手引き/AGENTS.md'],
    ['\\\\server\\share\\repo', '/UNC/server/share/repo'],
    ['\\\\wsl.localhost\\Debian\\home\\me', '/UNC/wsl.localhost/Debian/home/me'],
  ] as const)('%s is %s, and back', ([native, path]) => {
    expect(fromNative(native, win32)).toBe(path);
    expect(toNative(path, win32)).toBe(native);
  });

  test.for([
    // Editors write the drive in lower case.
    'c:\\work\\repo',
    'C:/work/repo/',
    'C:\\work\\other\\..\\repo',
    // A link's target, or a long path, may come with this prefix.
    '\\\\?\\C:\\work\\repo',
  ])('%s is another spelling of one path', (native) => {
    expect(fromNative(native, win32)).toBe('/C:/work/repo');
  });

  test('a network path with the long prefix is the same share', () => {
    expect(fromNative('\\\\?\\UNC\\server\\share\\repo', win32)).toBe('/UNC/server/share/repo');
  });

  test('the path logic works below a drive', () => {
    const root = fromNative('C:\\repo', win32);
    const file = join(root, 'packages/api/CLAUDE.md');
    expect([dirname(file), basename(file)]).toEqual(['/C:/repo/packages/api', 'CLAUDE.md']);
    expect(relative(root, file)).toBe('packages/api/CLAUDE.md');
    expect(toNative(resolve(dirname(file), '../../AGENTS.md'), win32)).toBe('C:\\repo\\AGENTS.md');
    expect(foldersDownTo(dirname(file), root)).toEqual(['/C:/repo', '/C:/repo/packages', '/C:/repo/packages/api']);
    expect(isWithin(root, fromNative('C:\\repository', win32))).toBe(false);
    expect(isWithin(root, fromNative('D:\\repo\\a.md', win32))).toBe(false);
  });
});

test('elsewhere a backslash is part of a name', () => {
  expect(fromNative('/work/a\\b/', posix)).toBe('/work/a\\b');
  expect(toNative('/work/a\\b', posix)).toBe('/work/a\\b');
});
