"""What an operator can do with a deployment. Each operation returns a value."""
