/** Boxes that `clip` or `clip-path` hides whole. */

export const clipsAll = ({ clip, clipPath, position }: CSSStyleDeclaration): boolean =>
  (/absolute|fixed/.test(position) && /^rect\(([01]px,? ?){4}\)$/.test(clip)) ||
  /^(inset\((50|100)%\)|circle\(0(px|%)?[ )]|polygon\((0px 0px,? ?)+\))/.test(clipPath);

const CHOICES = "li,a[href],button,[role=option],[role^=menuitem]";

/** A list or a panel that is put away by clipping. The box of one pixel that holds text for screen readers is not one. */
export function isClippedAway(element: Element): boolean {
  if (element.childElementCount === 0 || !clipsAll(getComputedStyle(element))) return false;
  return (element.clientWidth > 1 && element.clientHeight > 1) || element.querySelectorAll(CHOICES).length > 1;
}
