// The rules as an ESLint plugin. The engine runs it too, for files with directive comments.
export { createPlugin, type Offer, presetFor, type TextEdit } from './plugin.ts';
