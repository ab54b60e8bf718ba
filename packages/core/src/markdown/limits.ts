// remark's time grows with the square of nesting and of the markup in one block, so text past these limits is not parsed.
export const MAX_NESTING = 40;
export const MAX_SECTION_MARKUP = 20_000;

const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${MAX_NESTING + 1}}|^[ \t]{${MAX_NESTING * 4}}[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]`,
  'm',
);

export interface Excess {
  offset: number;
  reason: string;
}

export function mayExceedLimits(text: string): boolean {
  return text.length > MAX_SECTION_MARKUP || TOO_DEEP.test(text);
}

export function findExcess(section: string): Excess | undefined {
  const offset = section.search(TOO_DEEP);
  if (offset !== -1) return { offset, reason: `is nested more than ${MAX_NESTING} levels deep` };
  if (section.length > MAX_SECTION_MARKUP && section.replace(/[^*_`[\]<>]/g, '').length > MAX_SECTION_MARKUP) {
    return { offset: 0, reason: `has more than ${MAX_SECTION_MARKUP} markup characters` };
  }
}
