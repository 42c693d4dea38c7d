import './button.css';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Icon } from './icon.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  look?: 'outlined' | 'quiet' | 'primary';
}

export function Button({ icon, look = 'outlined', className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look} ${className}`} {...rest}>
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = '', ...rest }: ButtonProps & { label: string }): ReactNode {
  return <Button look="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />;
}

interface SegmentsProps<Value> {
  label: string;
  value: Value;
  choices: readonly { value: Value; label: string; count?: string }[];
  onChange: (value: Value) => void;
}

/** A choice of one among a few. */
export function Segments<Value>({ label, value, choices, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {choices.map((choice) => (
        <button
          key={choice.label}
          type="button"
          aria-pressed={choice.value === value}
          onClick={() => onChange(choice.value)}
        >
          {choice.label} {choice.count && <span className="count">{choice.count}</span>}
        </button>
      ))}
    </div>
  );
}
