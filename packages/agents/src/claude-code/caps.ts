/** Sizes past which Claude Code cuts text. Characters are UTF-16 units. */
export const CAPS = {
  onDemandCharacters: 150_000,
  onDemandCharactersInSmallWindow: 40_000,
  nestedAgentsMdCharacters: 100_000,
  previewCharacters: 2000,
  memoryIndexLines: 200,
  memoryIndexCharacters: 25_000,
  skillDescriptionCharacters: 1536,
  skillListingCharacters: 30_000,
  skillListingCharactersInSmallWindow: 6000,
  skillCharactersAfterCompaction: 20_000,
  hookOutputCharacters: 10_000,
  importHops: 4,
  braceExpansions: 1000,
};
