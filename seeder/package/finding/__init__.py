"""Find the files and skill folders of a package on disk."""
