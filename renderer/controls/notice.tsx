import './notice.css';
import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { accent: Info, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  icon?: LucideIcon;
  /** The few words that lead the sentence. */
  title?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Something to know before trusting what is below it. */
export function Notice({
  tone = 'accent',
  icon: Icon = ICONS[tone],
  title,
  actions,
  children,
}: NoticeProps): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div className="notice-text">
        {title && <strong>{title} </strong>}
        {children}
      </div>
      {actions && <div className="notice-actions">{actions}</div>}
    </div>
  );
}
