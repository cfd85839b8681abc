/** Any CSS values, except that a saved picture cannot use CSS variables. */
export interface Palette {
  font: string;
  text: string;
  muted: string;
  background: string;
  card: string;
  border: string;
}

export const themePalette: Palette = {
  font: 'var(--vscode-font-family)',
  text: 'var(--text)',
  muted: 'var(--muted)',
  background: 'var(--surface)',
  card: 'var(--raised)',
  border: 'var(--vscode-contrastBorder, color-mix(in srgb, var(--text) 28%, transparent))',
};
