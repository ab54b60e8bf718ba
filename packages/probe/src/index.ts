export { identify, ProbeError, type AgentIdentity } from './binary.ts';
export * from './case.ts';
export * from './claude.ts';
export * from './codex.ts';
export type { MessagesRequest } from './mock-api.ts';
export { textsIn } from './request.ts';
export * from './tree.ts';
export * from './compare.ts';
export * from './predict.ts';
