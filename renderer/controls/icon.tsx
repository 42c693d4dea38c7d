import type { LucideIcon } from 'lucide-react';
import { memo, type ReactNode } from 'react';

/** A Lucide icon works out all its attributes anew each time it is drawn, and a keystroke redraws dozens. */
export const Icon = memo(function Icon({ of: Shape, className }: { of: LucideIcon; className?: string }): ReactNode {
  return <Shape className={className} />;
});
