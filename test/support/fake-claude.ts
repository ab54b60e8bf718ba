import fs from 'node:fs';
import path from 'node:path';

/**
 * Speaks Claude Code's headless protocol, but loads by a far simpler rule: the launch folder's CLAUDE.md as it is,
 * and the one beside a file that is read. It also leaves a note of how it was started, and of what it could see.
 */
const SOURCE = String.raw`
const fs = require('node:fs');
const path = require('node:path');
if (process.argv.includes('--version')) return console.log('2.1.358 (Claude Code)');

const names = fs.readdirSync('.', { recursive: true }).filter((name) => fs.statSync(name).isFile());
const files = Object.fromEntries(names.map((name) => [name, fs.readFileSync(name, 'utf8')]));
fs.writeFileSync(__filename + '.json', JSON.stringify({ args: process.argv, env: process.env, cwd: process.cwd(), files }));

const memoryIn = (folder) => {
  const file = path.resolve(folder, 'CLAUDE.md');
  return fs.existsSync(file) ? [{ content: 'Contents of ' + file + ':\n\n' + fs.readFileSync(file, 'utf8') }] : [];
};
let messages = memoryIn('.');
const ask = async () => {
  const body = JSON.stringify({ model: 'fake', tools: [{}], messages });
  // Loading fetch would take longer than all the rest.
  const request = require('node:http').request(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST' });
  const [response] = await require('node:events').once(request.end(body), 'response');
  const answer = await require('node:stream/consumers').text(response);
  const input = /"partial_json":(".*")/.exec(answer);
  if (!input) return;
  messages.push(...memoryIn(path.dirname(JSON.parse(JSON.parse(input[1])).file_path)));
  await ask();
};
(async () => {
  for await (const line of require('node:readline').createInterface({ input: process.stdin })) {
    if (line.includes('/compact')) messages = memoryIn('.');
    await ask();
    console.log('{"type":"result"}');
  }
})();
`;

interface FakeRun {
  args: string[];
  env: Record<string, string>;
  cwd: string;
  files: Record<string, string>;
}

/** Writes an executable stand-in for Claude Code into a folder. */
export function fakeClaude(folder: string, source = SOURCE) {
  const binary = path.join(folder, 'claude');
  fs.writeFileSync(binary, `#!${process.execPath}\n${source}`, { mode: 0o755 });
  return { binary, lastRun: () => JSON.parse(fs.readFileSync(`${binary}.json`, 'utf8')) as FakeRun };
}
