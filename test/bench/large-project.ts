/** A made-up project of any size. Its files average about 2 KB, as those of real projects do. */

import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

type Files = Record<string, string>;

const repeat = (count: number, write: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => write(index)).join('\n');

const HEADER = repeat(6, (line) => `# Line ${line} of the notice that stands at the top of each file of this project.`);

const tasks = (role: string, step: number) => `- name: Install the packages of step ${step}
  ansible.builtin.package:
    name: "{{ ${role}_packages | default([]) | unique }}"
  when: ${role}_enabled | bool and ansible_os_family is defined

- name: Write setting ${step}
  community.general.ini_file:
    path: /etc/${role}.ini
    section: main
    option: step_${step}
    value: "{{ ${role}_settings | community.general.json_query('steps[${step}]') }}"
  register: written_${step}

- block:
    - name: Open port ${8000 + step}
      ufw: rule=allow port=${8000 + step}
    - name: Report step ${step}
      community.general.slack:
        token: "{{ lookup('env', 'CHAT_TOKEN') }}"
        msg: "{{ written_${step}.path }} is ready"
`;

function role(index: number): Files {
  const name = `service_${index}`;
  const files = {
    'tasks/main.yml': repeat(4, (step) => tasks(name, step)),
    'tasks/upgrade.yml': repeat(3, (step) => tasks(name, step + 10)),
    'defaults/main.yml': repeat(25, (key) => `${name}_setting_${key}: "{{ ${name}_base | default('value ${key}') }}"`),
    'handlers/main.yml': repeat(
      6,
      (unit) => `- name: Restart unit ${unit}\n  service: name=${name}_${unit} state=restarted\n`,
    ),
    'templates/service.conf.j2': repeat(25, (key) => `setting_${key} = {{ ${name}_setting_${key} | trim }}`),
  };
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [`roles/${name}/${file}`, text]));
}

const resources = (step: number) => `resource "google_compute_instance" "node_${step}" {
  name         = "\${var.setting_0}-node-${step}"
  machine_type = var.setting_1 == "" ? "e2-small" : var.setting_1
  tags         = ["internal", "step-${step}"]

  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }

  network_interface {
    network = var.setting_2
  }
}

resource "google_storage_bucket" "files_${step}" {
  name     = format("%s-files", google_compute_instance.node_${step}.name)
  location = "EU"
  labels   = { for key, value in var.setting_3 : key => lower(value) }
}
`;

function module(index: number): Files {
  const files = {
    'main.tf': repeat(6, resources),
    'variables.tf': repeat(
      14,
      (key) =>
        `variable "setting_${key}" {\n  description = "What setting ${key} of this module is for, and when to change it."\n  type        = string\n  default     = ""\n}\n`,
    ),
    'outputs.tf': repeat(
      6,
      (step) =>
        `output "address_${step}" {\n  description = "The address of node ${step}."\n  value       = google_compute_instance.node_${step}.network_interface[0].network_ip\n}\n`,
    ),
    'versions.tf':
      'terraform {\n  required_version = ">= 1.3"\n  required_providers {\n    google = { source = "hashicorp/google", version = "~> 4.0" }\n  }\n}',
  };
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [`modules/part_${index}/${file}`, text]));
}

const ECOSYSTEMS = {
  ansible: {
    part: role,
    top: (parts: number): Files => ({
      'requirements.yml': 'collections:\n  - name: community.general\n    version: 8.6.11',
      'site.yml': `- hosts: all\n  roles:\n${repeat(parts, (index) => `    - service_${index}`)}`,
    }),
  },
  terraform: {
    part: module,
    top: (parts: number): Files => ({
      'main.tf': repeat(parts, (index) => `module "part_${index}" {\n  source = "./modules/part_${index}"\n}\n`),
    }),
  },
};

/** Writes at least `files` files. Ansible's uses community.general 8.6.11, and Terraform's hashicorp/google 4. */
export function writeLargeProject(folder: string, ecosystem: keyof typeof ECOSYSTEMS, files: number) {
  const { part, top } = ECOSYSTEMS[ecosystem];
  const parts = Math.ceil(files / Object.keys(part(0)).length);
  for (const group of [top(parts), ...Array.from({ length: parts }, (_, index) => part(index))]) {
    for (const [file, text] of Object.entries(group)) {
      mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
      writeFileSync(path.join(folder, file), `${HEADER}\n\n${text}\n`);
    }
  }
}
