tenant: {id: globex, product_name: Globex}
