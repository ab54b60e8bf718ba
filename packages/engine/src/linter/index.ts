// The rules as an ESLint plugin. The engine runs it too, for directive comments and teams' rules.
export { createPlugin, type Offer, type TextEdit } from './plugin.ts';
