import './picker.css';
import { ChevronDown, type LucideIcon } from 'lucide-react';
import { useId, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useCommands } from '../commands/handlers.ts';
import { titleWithKey } from '../commands/keys.ts';
import type { CommandId } from '../commands/table.ts';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';
import { OptionList, type Option, type OptionListProps } from './option-list.tsx';

interface PickerProps extends Pick<OptionListProps, 'label' | 'multiple' | 'pickTyped'> {
  /** Called only while the list is open. */
  options: () => readonly Option[];
  /** What is chosen. Without one, the button shows the label. */
  value?: string;
  icon?: LucideIcon;
  look?: 'outlined' | 'quiet';
  /** It is narrowing what is shown. */
  active?: boolean;
  /** What is chosen was refused. */
  invalid?: boolean;
  /** The command that opens it. */
  command?: CommandId;
  onToggle?: (open: boolean) => void;
}

/** A button that opens a list of options. */
export function Picker(props: PickerProps): ReactNode {
  const { options, value, icon, look, active, invalid, command, onToggle, ...list } = props;
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const popover = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useCommands(command ? { [command]: () => button.current?.click() } : {});

  // The list is rendered within the click, so that no key typed right after it is lost.
  function toggle(): void {
    const opened = popover.current?.togglePopover({ source: button.current ?? undefined }) ?? false;
    flushSync(() => setOpen(opened));
  }

  function close(): void {
    popover.current?.hidePopover();
    setOpen(false);
  }

  return (
    <>
      <Button
        ref={button}
        className="picker"
        icon={icon}
        look={look}
        popoverTarget={id}
        aria-haspopup="listbox"
        aria-label={value ? `${list.label}: ${value}` : list.label}
        title={command ? titleWithKey(command) : value}
        data-active={active}
        data-invalid={invalid || undefined}
        onClick={(event) => {
          event.preventDefault();
          toggle();
        }}
      >
        <span className="ellipsis">{value ?? list.label}</span>
        <Icon of={ChevronDown} className="picker-chevron" />
      </Button>
      <div
        ref={popover}
        id={id}
        popover="auto"
        className="picker-popover"
        onBeforeToggle={({ newState }) => newState === 'closed' && setOpen(false)}
        onToggle={({ newState }) => onToggle?.(newState === 'open')}
        onKeyDown={({ key }) => key === 'Tab' && close()}
      >
        {open && <OptionList {...list} options={options()} onClose={close} />}
      </div>
    </>
  );
}

/** The `value` of a picker in which several can be chosen: "Breaking +2". */
export function chosenWords([first, ...others]: readonly string[]): string | undefined {
  return others.length > 0 ? `${first} +${others.length}` : first;
}
