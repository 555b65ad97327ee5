/** What an imported `.css` file becomes. The content security policy forbids a style element, but not this. */
export function addStyles(css: string): void {
  const sheet = document.querySelector<HTMLLinkElement>('link[rel=stylesheet]')?.sheet;
  sheet?.insertRule(`@media all{${css}}`, sheet.cssRules.length);
}
