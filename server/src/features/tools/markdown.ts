// Reports are read as source, so they escape only what could become a link, an image or HTML in a preview.

export const sentence = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/\\(?=[!-/:-@[-`{-~])|`|<(?=[a-z/!?])|\](?=[(:])/gi, '\\$&');

export function fenced(text: string, language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}
