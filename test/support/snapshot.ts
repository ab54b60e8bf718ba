import fs from 'node:fs';
import path from 'node:path';

/** Every file as its bytes in Latin-1, and every link as `-> target`. */
export function snapshotOf(folder: string): Record<string, string> {
  const snapshot: Record<string, string> = {};
  const enter = (name: string) => {
    for (const entry of fs.readdirSync(path.join(folder, name), { withFileTypes: true })) {
      const child = path.posix.join(name, entry.name);
      const file = path.join(folder, child);
      if (entry.isSymbolicLink()) snapshot[child] = `-> ${fs.readlinkSync(file)}`;
      else if (entry.isFile()) snapshot[child] = fs.readFileSync(file, 'latin1');
      else if (entry.isDirectory() && child !== '.git') enter(child);
    }
  };
  enter('');
  return snapshot;
}

/** A folder that a fix made would stand in the way of the same fix. */
function removeIfEmpty(folder: string): void {
  if (fs.readdirSync(folder).length > 0) return;
  fs.rmdirSync(folder);
  removeIfEmpty(path.dirname(folder));
}

export function restore(repo: string, original: Record<string, string>): void {
  const current = snapshotOf(repo);
  for (const name of Object.keys({ ...original, ...current }).filter((key) => original[key] !== current[key])) {
    const [file, content] = [`${repo}/${name}`, original[name]];
    fs.rmSync(file, { force: true });
    if (content === undefined) {
      removeIfEmpty(path.dirname(file));
      continue;
    }
    fs.mkdirSync(file.slice(0, file.lastIndexOf('/')), { recursive: true });
    if (content.startsWith('-> ')) fs.symlinkSync(content.slice(3), file);
    else fs.writeFileSync(file, content, 'latin1');
  }
}
