import { scanAnsible, type AnsibleScan } from '../ecosystems/ansible/scan.ts';
import { scanProject as scanWith } from '../project/scan-project.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';

export async function scanProject(typed: string, settings: Settings, task: Task): Promise<AnsibleScan> {
  return (await scanWith(typed, [scanAnsible], settings, task)).results[0];
}
