// Inside core every path is absolute and has forward slashes, on every system: `C:\repo` is `/C:/repo`.
import nodePath, { posix, type PlatformPath } from 'node:path';

export function fromNative(native: string, platform: PlatformPath = nodePath): string {
  const absolute = platform.resolve(native);
  if (platform.sep === '/') return absolute;
  // The two slashes that start a network path would not survive normalising. `\\?\` only marks a long path.
  const slashed = absolute
    .replace(/^\\\\\?\\/, '')
    .replace(/^\\\\/, 'UNC\\')
    .replaceAll('\\', '/');
  return posix.resolve(
    '/',
    slashed.replace(/^[a-z]:/, (drive) => drive.toUpperCase()),
  );
}

export function toNative(path: string, platform: PlatformPath = nodePath): string {
  if (platform.sep === '/') return path;
  const native = path
    .slice(1)
    .replaceAll('/', '\\')
    .replace(/^UNC\\/, '\\\\');
  return /^[A-Z]:$/.test(native) ? `${native}\\` : native;
}

/** `name` must be plain: no `.`, `..` or leading slash. Use `resolve` for paths that users wrote. */
export function join(folder: string, name: string): string {
  return folder === '/' ? `/${name}` : `${folder}/${name}`;
}

export function resolve(folder: string, path: string): string {
  const isPlain = !/(?:^|\/)\.{0,2}(?:\/|$)/.test(path);
  return isPlain ? join(folder, path) : posix.resolve(folder, path);
}

export function relative(folder: string, path: string): string {
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : posix.relative(folder, path);
}

export function dirname(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

export function basename(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function extname(path: string): string {
  return posix.extname(path);
}

export function hasMarkdownExtension(path: string): boolean {
  return /\.(?:md|mdc|mdx|markdown)$/i.test(path);
}

/** True for the folder itself too. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && (folder === '/' || path.length === folder.length || path[folder.length] === '/');
}

/** A path as if the root were `/`, for tests by name: what the folders above the root are called must not count. */
export function belowRoot({ root }: { root: string }, path: string): string {
  return root !== '/' && isWithin(root, path) ? path.slice(root.length) : path;
}

/** The folders from `top` down to `folder`, both included. Empty if `folder` is not within `top`. */
export function foldersDownTo(folder: string, top = '/'): string[] {
  if (!isWithin(top, folder)) return [];
  const folders = [folder];
  while (folder !== top) folders.push((folder = dirname(folder)));
  return folders.reverse();
}
