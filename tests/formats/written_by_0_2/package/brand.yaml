tenant:
  id: acme
  product_name: P
