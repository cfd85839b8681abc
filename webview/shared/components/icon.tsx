/** A codicon. It is decoration: the meaning must also be in text or in a label. */
export const Icon = ({ name }: { name: string }) => <span class={`codicon codicon-${name}`} aria-hidden="true" />;
