// Share codes as people read, type and paste them. No DOM.

const CODE_LENGTH = 14;
const CODE = `[a-z0-9]{${CODE_LENGTH}}`;

/** In groups, to be read out. */
export function spacedCode(code: string): string {
  return code.toUpperCase().replace(/.{5}(?=.)/g, '$& ');
}

/** Takes a code in any case and width, with blanks or dashes, or a link with words around it. */
export function shareCodeIn(typed: string): string | null {
  const text = typed.normalize('NFKC').toLowerCase();
  const linked = new RegExp(`/s/(${CODE})`).exec(text)?.[1];
  // A code has no o, i or l, so these are misread digits.
  const bare = text.replace(/[\s-]/g, '').replace(/o/g, '0').replace(/[il]/g, '1');
  return linked ?? (new RegExp(`^${CODE}$`).test(bare) ? bare : null);
}
