- name: Publish the shop
  hosts: localhost
  roles:
    - proxy
  tasks:
    - name: Read the state of the edge
      lantern.edge.edge_facts:

    - name: Drop cached pages
      lantern.edge.edge_purge:
        paths: [/]
