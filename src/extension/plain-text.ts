const WORD_JOINER = '\u2060';

/**
 * VS Code draws `$(name)` as an icon in lists, and makes `[label](command:...)` a link in notifications. An invisible
 * character before the bracket keeps both as the text they are.
 */
export const plainText = (text: string): string => text.replace(/([$\]])\(/g, `$1${WORD_JOINER}(`);
