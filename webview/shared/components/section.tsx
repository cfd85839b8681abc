import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

interface SectionProps {
  title: string;
  /** One plain sentence on what the section shows. */
  description?: ComponentChildren;
  /** Controls beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, description, actions, children }: SectionProps) {
  const id = useId();
  return (
    <section class="section" aria-labelledby={id}>
      <div class="section-head">
        <h2 id={id}>{title}</h2>
        {actions && <div class="section-actions">{actions}</div>}
      </div>
      {description && <p class="section-description">{description}</p>}
      {children}
    </section>
  );
}
