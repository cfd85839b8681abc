import type { ButtonHTMLAttributes } from 'preact';
import { Icon } from './icon';

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  kind?: 'primary' | 'secondary' | 'link' | 'quiet';
  /** The name of a codicon. */
  icon?: string;
}

export function Button({ kind = 'secondary', icon, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button button-${kind}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Omit<ButtonProps, 'kind'> & { icon: string; label: string }) {
  return <Button kind="quiet" title={label} aria-label={label} {...rest} />;
}
