// Wording by which one piece of text leans on another.

const POINTS_AHEAD =
  /\b(?:following|follows|below|these)\b|(?:^|[.!?] )\W{0,4}(?:only|if|when|during|while|unless)\b|以下|次の|下記|如下|下列/i;

export function endsSentence(line: string): boolean {
  return /[.!?。！？][*_`)"”」）]{0,4}$/.test(line);
}

/** A line that ends in a colon, or is a label in bold. */
export function isLabel(line: string): boolean {
  return /[:：][*_]{0,3}$|^\*\*[^*]+\*\*$/.test(line);
}

/** Whether a line says something about the text after it. */
export function pointsAhead(line: string): boolean {
  return isLabel(line) || POINTS_AHEAD.test(line);
}

const EXCEPTION =
  /^\W{0,9}(?:except|unless|however|but|otherwise|instead|only (?:if|when)|(?:this|that|it) (?:rule )?(?:does not|doesn['’]t|only) appl)|^[^.]{0,30}\bexceptions?\b(?: (?:is|are|to)\b|\W{0,3}:)|^\P{L}{0,9}(?:ただし|但し|例外|但是|除非|否则|不过)/iu;

/** Whether a line takes back a part of what stands before it. */
export function isException(line: string): boolean {
  return EXCEPTION.test(line);
}
