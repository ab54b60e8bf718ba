// Preloaded into the command: at the Nth call that changes the disk, FAULT strikes.
const { FAULT, FAULT_AT } = process.env;
const fs = process.getBuiltinModule('node:fs');
let calls = 0;

for (const name of ['writeFileSync', 'symlinkSync', 'renameSync', 'unlinkSync', 'mkdirSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    // Clearing the journal needs no space, and a fix stands without the note on its mirrors.
    const spared = name === 'unlinkSync' ? '.claude-lint-fix' : 'claude-lint-mirrors.json';
    const isExempt = FAULT !== 'SIGKILL' && String(args[0]).includes(spared);
    if (!isExempt && ++calls === Number(FAULT_AT)) {
      fs.writeSync(2, 'struck\n');
      if (FAULT === 'SIGKILL') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(FAULT), { code: FAULT });
    }
    return original(...args);
  };
}
