// A configuration block with no `files` applies to every file, so JavaScript rules are set up on instruction files too.
// They then wait for nodes that never come. These are the things they touch meanwhile.

/** Answers any call or property with itself, and is an empty list when walked. */
const inert: unknown = new Proxy(() => {}, {
  apply: () => inert,
  get: (_, key) => (key === Symbol.iterator ? () => [].values() : key === Symbol.toPrimitive ? () => '' : inert),
});

export const ROOT_STAND_INS = { body: [], comments: [], tokens: [] };

export const SOURCE_CODE_STAND_INS = {
  getAllComments: () => [],
  // Rules of indentation listen for every node.
  getFirstToken: () => null,
  getTokens: () => [],
  tokensAndComments: [],
  scopeManager: inert,
  getScope: inert,
  // typescript-eslint's typed rules throw unless these are there.
  parserServices: { program: inert, esTreeNodeToTSNodeMap: inert, tsNodeToESTreeNodeMap: inert },
};

export const LANGUAGE_OPTION_STAND_INS = { parserOptions: {} };
