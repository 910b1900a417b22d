import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon | undefined;
  readonly kind?: 'plain' | 'primary' | 'quiet' | 'danger';
}

export function Button({ icon: Icon, kind = 'plain', className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${kind} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = '',
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button kind="quiet" className={`icon ${className}`} aria-label={label} title={label} {...rest} />;
}
