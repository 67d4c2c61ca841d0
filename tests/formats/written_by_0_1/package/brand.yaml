tenant:
  id: acme
  product_name: Acme
  former_ids: [pilot]
