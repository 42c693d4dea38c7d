/** The queries of the search benchmark, for the large library. Filters are left out, since the peers have none. */

export const SEARCH_QUERIES = {
  letter: ['b', 'e', 'm', 'r', 'z'],
  start: ['in', 'pl', 'con', 'auth', 'certif'],
  word: ['timeout', 'inventory', 'deprecated', 'python', 'idempotency', 'firewall', 'module', 'snapshot'],
  words: ['fix crash', 'add support', 'docker network', 'missing required argument', 'vlan interface state', 'ssh key'],
  identifier: [
    'validate_certs',
    'ec2_instance',
    'win_updates',
    'check_mode',
    'community.general.nmcli',
    'ansible-test',
    'zabbix_host',
    'module_utils',
    'purefa_volume',
    'CVE-2020',
  ],
  phrase: [
    '"check mode"',
    '"has been removed"',
    '"default value"',
    '"no longer supported"',
    '"in the"',
    '"minimum version"',
    '"new option"',
  ],
  mistyped: [
    'workspce',
    'invetory',
    'pasword',
    'certifcate',
    'kuberntes',
    'tempalte',
    'validate_cetrs',
    'conection timout',
    'qzxwvk',
  ],
} as const;

/** For the rows that time a start or a key. The search was not tuned on them: replace any that is used for that. */
export const HELD_OUT_QUERIES = [
  ['proxy', 'rds_cluster', 'support for tags', 'authentcation', '"will be removed"', 'kind:fixed regression'],
  ['cluster', 'docker_container', 'remove unused', 'enviroment', '"diff mode"', 'version:>=9 token'],
  ['storage', 'ios_interfaces', 'error handling', 'paramter', '"by default"', 'kind:added backup'],
  ['network', 'no_log', 'update the docs', 'privilage', '"is now required"', 'version:<3 filter'],
  ['encryption', 'api_version', 'invalid value', 'conenction', '"when using"', 'kind:risky user'],
] as const;

/** Likewise, for changelogs in Markdown. */
export const HELD_OUT_MARKDOWN_QUERIES = ['bucket', 'compute_instance', 'fixed a permadiff', 'subnetwrok', 'new field'];
