"""Write or check a package's files: init, add, lint, build, export."""
