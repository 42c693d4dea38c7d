import { shell, type Session, type WebContents } from 'electron';
import { isEditorLink } from '../parsers/editors.ts';
import { isAppUrl } from './scheme.ts';

/** What the Copy buttons need. Electron grants every permission unless told otherwise. */
const ONLY_PERMISSION = 'clipboard-sanitized-write';

export function restrictSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(permission === ONLY_PERMISSION));
  session.setPermissionCheckHandler((_contents, permission) => permission === ONLY_PERMISSION);

  // The spell checker would download dictionaries.
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);

  // An export is a blob made by the page, for which Electron shows its save dialog.
  session.on('will-download', (event, item) => {
    if (!isAppUrl(item.getURL().replace(/^blob:/, ''))) event.preventDefault();
  });
}

/** The window never leaves the app. Web links go to the browser, links to a line go to the editor, and others nowhere. */
export function restrictNavigation(contents: WebContents): void {
  contents.on('will-navigate', (event) => {
    if (isAppUrl(event.url)) return;
    event.preventDefault();
    openOutside(event.url);
  });
  contents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });
}

function openOutside(link: string): void {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  if (url && (url.protocol === 'https:' || url.protocol === 'http:' || isEditorLink(url.href)))
    shell.openExternal(url.href).catch(console.error);
}
