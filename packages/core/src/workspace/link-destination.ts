import type { LinkTarget } from '../markdown/links.ts';
import { dirname, resolve } from './paths.ts';
import type { Workspace } from './workspace.ts';

/** A leading slash means the root, as on code hosts. */
export function linkDestination(workspace: Workspace, path: string, link: Pick<LinkTarget, 'path'>): string {
  return link.path.startsWith('/') ? resolve(workspace.root, `.${link.path}`) : resolve(dirname(path), link.path);
}
