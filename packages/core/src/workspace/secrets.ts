import { basename } from './paths.ts';
import type { Workspace } from './workspace.ts';

const SECRET_NAME =
  /^(?:\.env(?:\..+)?|.+\.env|\.envrc|\.dev\.vars|\.npmrc|\.netrc|\.pypirc|\.pgpass|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519)|.+\.(?:pem|key|p12|pfx)|\.?(?:.+[._-])?(?:credentials?|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt|properties))?|service[-_]?account.*\.json)$/i;
const SAMPLE_NAME = /(?:^|[._-])(?:example|sample|template|dist|defaults?|schema)(?:[._-]|$)|\.md$/i;
/** CI systems keep their token there. */
const GIT_CONFIG = /\/\.git\/(?:(?:modules|worktrees)\/.{1,999}\/)?config(?:\.worktree)?$/i;

export function hasSecretName(path: string): boolean {
  if (GIT_CONFIG.test(path)) return true;
  return SECRET_NAME.test(basename(path)) && !SAMPLE_NAME.test(basename(path));
}

/** Whether a file's text must never be printed, judged by its name and by the name of what it links to. */
export function isSecret(workspace: Workspace, path: string): boolean {
  return hasSecretName(path) || hasSecretName(workspace.realPath(path) ?? path);
}
