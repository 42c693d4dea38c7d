import type { ReactNode } from 'react';
import './rich-text.css';

/** Opens outside the app. The caller has made sure that `url` is a web or mail address. */
export function WebLink({ url, children }: { url: string; children: ReactNode }): ReactNode {
  return (
    <a href={url} title={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
