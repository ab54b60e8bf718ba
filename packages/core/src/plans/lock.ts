// A lock is held for as long as its owner's process lives. The lock libraries go by the lock's age instead: they hand it
// to a second run while the first is too busy to renew it, and make the run after a kill wait.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, UserError } from '../errors.ts';

const PATIENCE_MS = 30_000;
const OWNER = /^owner-(\d+)-/;
let serial = 0;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** The marks that this process holds. Any other with its id is left from an earlier process, as in a container. */
const held = new Set<string>();

function isLive(mark: string): boolean {
  const pid = Number(OWNER.exec(path.basename(mark))![1]);
  return pid === process.pid ? held.has(mark) : isRunning(pid);
}

/** Each run leaves its mark and then looks for others, so two runs can never both find themselves alone. */
function tryLock(folders: readonly string[], mark: string): boolean {
  for (const folder of folders) {
    fs.mkdirSync(folder, { recursive: true });
    if (!fs.lstatSync(folder).isDirectory()) throw new UserError(`${folder} is in the way. Remove it.`);
  }
  fs.writeFileSync(mark, '', { flag: 'wx' });
  const others = folders
    .flatMap((folder) => fs.readdirSync(folder).flatMap((name) => (OWNER.test(name) ? path.join(folder, name) : [])))
    .filter((other) => other !== mark);
  const isAlone = !others.some(isLive);
  for (const other of isAlone ? others : [mark]) fs.rmSync(other, { force: true });
  return isAlone;
}

/** Waits until no other run uses `outer`, or the folder `inner` in it. Returns the function that lets go of them. */
export async function lock(outer: string, inner: string): Promise<() => void> {
  const mark = path.join(inner, `owner-${process.pid}-${Date.now()}-${serial++}`);
  const tidy = () => [inner, outer].forEach(removeIfEmpty);
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20 + Math.random() * 80)) {
    try {
      if (!tryLock([outer, inner], mark)) continue;
    } catch (error) {
      // The run before has just removed the folder.
      if (errorCode(error) === 'ENOENT') continue;
      if (!(error instanceof UserError)) tidy();
      throw error;
    }
    held.add(mark);
    return () => {
      held.delete(mark);
      fs.rmSync(mark, { force: true });
      tidy();
    };
  }
  throw new UserError(`Another claude-lint --fix is still running here. If it is not, remove ${outer}.`);
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // Something is in it, so it stays.
  }
}
