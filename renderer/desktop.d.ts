import type { DesktopBridge } from '../engine/api.ts';

declare global {
  interface Window {
    desktop?: DesktopBridge;
  }
}
