tenant: {id: acme, product_name: Acme}
