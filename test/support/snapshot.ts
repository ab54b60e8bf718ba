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
