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

/** Each run leaves its mark and then looks for others, so two runs can never both find themselves alone. */
function tryLock(folder: string, mark: string): boolean {
  fs.mkdirSync(folder, { recursive: true });
  if (!fs.lstatSync(folder).isDirectory()) throw new UserError(`${folder} is in the way. Remove it.`);
  fs.writeFileSync(path.join(folder, mark), '', { flag: 'wx' });
  const others = fs.readdirSync(folder).filter((name) => OWNER.test(name) && name !== mark);
  const isLive = (name: string) => {
    const pid = Number(OWNER.exec(name)![1]);
    return pid === process.pid ? held.has(name) : isRunning(pid);
  };
  const isAlone = !others.some(isLive);
  for (const name of isAlone ? others : [mark]) fs.rmSync(path.join(folder, name), { force: true });
  return isAlone;
}

/** Waits until no other run uses the folder. Returns the function that lets go of it. */
export async function lock(folder: string): Promise<() => void> {
  const mark = `owner-${process.pid}-${Date.now()}-${serial++}`;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20 + Math.random() * 80)) {
    try {
      if (!tryLock(folder, mark)) continue;
    } catch (error) {
      // The run before has just removed the folder.
      if (errorCode(error) === 'ENOENT') continue;
      removeIfEmpty(folder);
      throw error;
    }
    held.add(mark);
    return () => {
      held.delete(mark);
      fs.rmSync(path.join(folder, mark), { force: true });
      removeIfEmpty(folder);
    };
  }
  throw new UserError(`Another claude-lint --fix is still running here. If it is not, remove ${folder}.`);
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // Something is in it, so it stays.
  }
}
