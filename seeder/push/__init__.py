"""`seeder push`, which copies skills to Anthropic. It needs the extra `anthropic`."""
