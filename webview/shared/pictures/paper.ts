/** The theme of saved pictures and reports: always dark on white, in fonts that every system has. */
export const paper = {
  font: 'Helvetica, Arial, sans-serif',
  foreground: '#1f2328',
  text: '#1f2328',
  muted: '#59636e',
  warning: '#9a6700',
  background: '#ffffff',
  card: '#f6f8fa',
  border: '#c4cbd3',
  highContrast: false,
};
