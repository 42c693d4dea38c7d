/** A command is available while a component on screen handles it. */

import { useLayoutEffect, useRef, type RefObject } from 'react';
import type { CommandId } from './table.ts';

type Handlers = Partial<Record<CommandId, (() => void) | false>>;

const mounted = new Set<RefObject<Handlers>>();

export function useCommands(handlers: Handlers): void {
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
  });
  useLayoutEffect(() => {
    mounted.add(latest);
    return () => void mounted.delete(latest);
  }, []);
}

export function handlerOf(id: CommandId): (() => void) | undefined {
  return [...mounted].map(({ current }) => current[id]).findLast(Boolean) || undefined;
}

export function runCommand(id: CommandId): void {
  handlerOf(id)?.();
}
