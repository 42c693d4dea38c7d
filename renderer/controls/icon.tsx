import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** For an icon that is chosen at run time. */
export function Icon({ of: Shape, className }: { of: LucideIcon; className?: string }): ReactNode {
  return <Shape className={className} />;
}
