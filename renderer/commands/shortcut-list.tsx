import './shortcut-list.css';
import type { ReactNode } from 'react';
import { Dialog } from '../controls/dialog.tsx';
import { usePreferences } from '../shell/preferences.ts';
import { Keys } from './key-hint.tsx';
import { COMMANDS } from './table.ts';

export function ShortcutList(): ReactNode {
  const singleKeys = usePreferences((preferences) => preferences.singleKeys);
  const commands = Object.values(COMMANDS).filter(({ keys }) => keys);
  const sections = [...new Set(commands.map(({ section }) => section))];
  return (
    <Dialog title="Keyboard shortcuts" shape="wide">
      <div className="dialog-body" tabIndex={0} data-autofocus>
        <div className="shortcuts">
          {sections.map((section) => (
            <section key={section}>
              <h3>{section}</h3>
              <dl>
                {commands
                  .filter((command) => command.section === section)
                  .map(({ title, keys = [] }) => (
                    <div key={title}>
                      <dt>{title.replace('…', '')}</dt>
                      <dd>
                        {keys.map((key) => (
                          <Keys key={key} keys={key} />
                        ))}
                      </dd>
                    </div>
                  ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
      <div className="dialog-footer">
        <label className="check">
          <input
            type="checkbox"
            checked={singleKeys}
            onChange={(event) => usePreferences.setState({ singleKeys: event.target.checked })}
          />
          Use shortcuts that are a single character
        </label>
      </div>
    </Dialog>
  );
}
