/** The real Ansible and Terraform judge what the fixes write. */

import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { fixable } from '../support/fixes.ts';
import { tempFolder } from '../support/folders.ts';
import { ansibleUpgrade, upgradesPath } from '../support/known-upgrades.ts';
import { realAnsible, realTerraform } from '../support/real-tools.ts';

type Verdicts = Record<string, { errors: string[]; values: Record<string, unknown> }>;

/** `texts` are files of one task each, by name. */
function validated(release: 8 | 13, texts: [string, string][]): Verdicts {
  const tasks = texts.map(([file, text]) => {
    const [[module, args] = []] = Object.entries((load(text) as object[])[0]!);
    return [file, { module, args }];
  });
  const python = path.join(realAnsible(release).bin, 'python');
  const script = path.join(import.meta.dirname, 'validate-tasks.py');
  const options = {
    input: JSON.stringify(Object.fromEntries(tasks)),
    env: { HOME: tempFolder(), ANSIBLE_DEPRECATION_WARNINGS: 'false' },
    encoding: 'utf8',
  } as const;
  return JSON.parse(execFileSync(python, ['-B', script], options));
}

test('Ansible 13 accepts each fixed task, and an old default has the value that Ansible 8 gave it', async () => {
  const { files, breaks, to } = ansibleUpgrade();
  const notes = Object.fromEntries(
    Object.keys(to).map((name) => [name, [realAnsible(8).collection(name), realAnsible(13).collection(name)]]),
  );
  const project = fixable(files, { to, notes });
  const { fixes } = await project.fixAll();
  expect((await project.propose()).fixes).toEqual([]);

  const aliases = breaks.filter(({ change }) => change === 'alias-removed');
  const touched = new Set(fixes.map(({ file }) => file));
  // Such a task still has its break.
  const unfixable = new Set(breaks.filter((each) => !aliases.includes(each)).map(({ file }) => file));
  const judged = [...touched];
  const before = validated(
    8,
    judged.map((file) => [file, files[file]!]),
  );
  const after = validated(
    13,
    judged.map((file) => [file, project.read(file)]),
  );
  const defaults = fixes.flatMap(({ file, summary }) => {
    const name = /^Set (\w+) to/.exec(summary)?.[1];
    return name ? [{ file, name }] : [];
  });
  console.log(
    `${fixes.length} fixes; ${aliases.filter(({ file }) => touched.has(file)).length} of ${aliases.length} removed aliases; ${judged.length} tasks validated, with ${defaults.length} old defaults`,
  );

  // The cases were made with no regard to rules across options, such as `required_if`, so some break one under both.
  const newErrors = (file: string) => after[file]!.errors.filter((error) => !before[file]!.errors.includes(error));
  expect(judged.filter((file) => !unfixable.has(file)).flatMap(newErrors)).toEqual([]);
  expect(aliases.filter(({ file }) => !touched.has(file))).toEqual([]);
  const valuesIn = (verdicts: Verdicts) => defaults.map(({ file, name }) => [file, name, verdicts[file]!.values[name]]);
  expect(valuesIn(after)).toEqual(valuesIn(before));
}, 900_000);

const HELM_2 = `terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = ">= 2.17.0" }
  }
}

variable "labels" {
  type    = map(string)
  default = {}
}

provider "helm" {
  kubernetes {
    host = "https://cluster.example"

    exec {
      api_version = "client.authentication.k8s.io/v1"
      command     = "login"
    }
  }
}

resource "helm_release" "pond" {
  name  = "pond"
  chart = "./pond"

  # One is enough.
  set {
    name  = "replicas"
    value = 1
  }

  set_sensitive {
    name  = "token"
    value = <<-EOT
      not a real one
    EOT
  }

  dynamic "set" {
    for_each = var.labels
    content {
      name  = "labels.\${set.key}"
      value = set.value
    }
  }

  set_list {
    name  = "zones"
    value = ["a", "b"]
  }

  dynamic "postrender" {
    for_each = length(var.labels) > 0 ? ["./label"] : []
    content {
      binary_path = postrender.value
    }
  }
}
`;

test('Terraform with helm 3 refuses a helm 2 configuration, and accepts it once fixed', async () => {
  const { terraform, plugins } = realTerraform();
  const tools = tempFolder({
    rc: `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(plugins)}\n  }\n}\n`,
    'notes/CHANGELOG.md': '## 3.0.2\n- Last.\n## 2.17.0\n- First.\n',
  });
  const project = fixable(
    { 'main.tf': HELM_2 },
    {
      from: { helm: '2.17.0' },
      notes: { helm: path.join(tools, 'notes') },
      schemas: [upgradesPath('helm-3.0.2.schema.json.gz')],
    },
  );
  const env = {
    PATH: process.env.PATH,
    HOME: tools,
    CHECKPOINT_DISABLE: '1',
    TF_CLI_CONFIG_FILE: path.join(tools, 'rc'),
  };
  const run = (...args: string[]) =>
    spawnSync(terraform, [...args, '-no-color'], { cwd: project.project, env, encoding: 'utf8' });

  expect(run('init', '-backend=false').status).toBe(0);
  expect(run('validate').stderr).toContain('Unsupported block type');
  expect((await project.fixAll()).advice).toBe('');
  expect(run('validate')).toMatchObject({ status: 0, stderr: '' });
  expect(run('fmt', '-check', '-diff')).toMatchObject({ status: 0, stdout: '' });
}, 300_000);
