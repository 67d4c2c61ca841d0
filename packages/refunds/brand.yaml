# yaml-language-server: $schema=../../schemas/brand.schema.json
tenant: {id: shop, product_name: Shop}
