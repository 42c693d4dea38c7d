- name: Upload the certificate
  lantern.edge.edge_certificate:
    name: shop
    path: files/shop.pem

- name: Route the shop to its pool
  lantern.edge.edge_route:
    name: shop
    hosts: [shop.example.com]
    pool: web
    sticky: true
