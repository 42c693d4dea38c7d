import { hitAt, type LanguageCheck } from '../check.ts';

const VALID = /^(?!(?:[Tt]rue|[Ff]alse|[Nn]one|not)$)[A-Za-z_]\w*$/;

export const inventoryVariableName: LanguageCheck = {
  id: 'inventory-variable-name',
  version: '2.19.0',
  effect: 'warns',
  removedIn: '2.23.0',
  topic: 'Invalid inventory variables',
  notes: /inventory variables with invalid names|invalid Ansible variable names in inventory/i,
  text: "An inventory variable's name must have only letters, digits and underscores, and must not start with a digit.",
  because: 'sets inventory variables with other names',
  advice: 'Rename the variable.',
  witness: {
    file: 'inventory.ini',
    broken: 'localhost ansible_connection=local rack-row=a',
    fixed: 'localhost ansible_connection=local rack_row=a',
    says: 'Accepting inventory variable with invalid name',
  },
  find: ({ definitions }) =>
    definitions
      .filter(({ by, name }) => by === 'inventory' && !VALID.test(name))
      .map((each) => hitAt(each.source, each, 'inventory')),
};
